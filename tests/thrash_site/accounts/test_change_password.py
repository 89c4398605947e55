import pytest
from django.contrib.auth import get_user

from tests.cast import PASSWORD, client_for
from thrash_site.accounts.services import create_account, sign_in_path

NEW = {"password": "spinning-crane-9", "again": "spinning-crane-9"}


def test_this_device_stays_in_and_other_devices_and_links_do_not(player, player_client):
    phone, link = client_for(player.user), sign_in_path(user=player.user)

    player_client.post("/password/", {"current": PASSWORD, **NEW})

    assert get_user(player_client).check_password(NEW["password"])
    assert get_user(phone).is_anonymous
    assert phone.get(link).status_code == 410


@pytest.mark.parametrize(("field", "typed"), [("current", "wrong"), ("password", "short"), ("again", "another-one-1")])
def test_a_mistake_is_shown_beside_its_field(player_client, field, typed):
    response = player_client.post("/password/", {"current": PASSWORD, **NEW, field: typed})

    assert list(response.context["form"].errors) == [field]
    assert get_user(player_client).check_password(PASSWORD)


def test_an_account_that_came_in_by_link_can_set_its_first_password(db):
    client = client_for(create_account(username="Demo", password=None))

    client.post("/password/", NEW)

    assert get_user(client).check_password(NEW["password"])
