import pytest
from django.contrib.auth import get_user

from tests.cast import PASSWORD
from thrash_site.accounts import services
from thrash_site.accounts.models import User
from thrash_site.accounts.placeholders import placeholder_for

pytestmark = pytest.mark.django_db
ALIKE = [("O'Neil", "O’Neil"), ("O’Neil", "o'neil"), ("Émile", "émile"), ("émile", "ÉMILE"), ("Strauß", "STRAUSS")]


def sign_in(client, name, password=PASSWORD):
    client.logout()
    return client.post("/sign-in/", {"username": name, "password": password})


@pytest.mark.parametrize(("name", "typed"), ALIKE)
def test_spellings_that_a_phone_confuses_are_one_account(client, name, typed):
    user = services.create_account(username=name, password=PASSWORD)

    sign_in(client, typed)
    services.reset_path(username=typed)

    assert get_user(client) == user == user.access_links.get().user
    assert placeholder_for(name) == placeholder_for(typed) != user
    with pytest.raises(services.NameTaken):
        services.create_account(username=typed, password=PASSWORD)


def test_every_spelling_counts_towards_one_lock_out_and_a_new_password_lifts_it(client):
    user = services.create_account(username="O’Neil", password=PASSWORD)
    for name in ["O'Neil", "o’neil"] * 4:
        sign_in(client, name, "wrong")

    assert sign_in(client, "O‘NEIL").status_code == 429
    services.change_password(user=user, password=PASSWORD)
    assert sign_in(client, "O'Neil").status_code == 302


def test_two_stored_accounts_that_differ_by_an_apostrophe_stay_apart(client):
    straight, curled = (User.objects.create_user(name, password=PASSWORD) for name in ("O'Neil", "O’Neil"))
    for typed, user in [("O'Neil", straight), ("o’neil", curled), ("O’Neil", curled), ("O‘Neil", straight)]:
        sign_in(client, typed)
        assert get_user(client) == user

    for _ in range(8):
        sign_in(client, "O'Neil", "wrong")
        assert sign_in(client, "O’Neil").status_code == 302
    assert sign_in(client, "O'Neil").status_code == 429
