import pytest

from tests.cast import PASSWORD, at_once, new_account
from thrash_site.accounts import services
from thrash_site.accounts.models import AccessLink, User

pytestmark = pytest.mark.django_db


def test_the_link_makes_the_owner_and_leads_to_a_new_campaign(client):
    response = client.post(services.setup_path(), new_account("Gwen"), follow=True)

    assert response.redirect_chain == [("/c/new/", 302)]
    assert User.objects.get().is_owner


def test_looking_does_not_use_the_link_up_but_an_account_ends_every_link(client):
    first, second = services.setup_path(), services.setup_path()
    assert [client.get(first).status_code for _ in range(2)] == [200, 200]

    client.post(first, new_account("Gwen"))

    assert [client.post(path, new_account("Mallory")).status_code for path in (first, second)] == [410, 410]
    assert services.setup_path() is None
    assert User.objects.count() == 1


def test_a_made_up_link_makes_nobody(client):
    services.setup_path()

    assert client.post("/set-up/guess/", new_account("Mallory")).status_code == 410
    assert not User.objects.exists()


def test_the_database_does_not_hold_the_link():
    token = services.setup_path().split("/")[-2]

    assert token not in str(list(AccessLink.objects.values()))


def test_only_the_first_account_owns_the_server():
    accounts = [services.create_account(username=name, password=PASSWORD) for name in ("Gwen", "Pia")]

    assert [account.is_owner for account in accounts] == [True, False]


@pytest.mark.django_db(transaction=True)
def test_of_two_people_who_set_up_at_once_one_gets_the_server():
    tokens = {name: services.setup_path().split("/")[-2] for name in ("Gwen", "Otto")}

    results = at_once(lambda name: services.set_up(token=tokens[name], username=name, password=PASSWORD), tokens)

    assert {type(result) for result in results} == {User, services.DeadLink}
    assert User.objects.count() == 1
