import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from thrash_site.accounts.models import AccessLink
from thrash_site.accounts.services import reset_path

NEW = {"password": "spinning-crane-9", "again": "spinning-crane-9"}


def test_the_owner_hands_over_a_link_that_works_once(client, server_owner_client, player, player_client):
    url = server_owner_client.post(f"/accounts/{player.user_id}/reset-link/").context["url"]

    assert "Pia" in client.get(url).text
    client.post(url, NEW)

    assert get_user(client) == player.user
    assert get_user(client).check_password(NEW["password"])
    assert get_user(player_client).is_anonymous
    assert Client().post(url, NEW).status_code == 410


def test_a_weak_password_does_not_spend_the_link(client, player):
    path = reset_path(username="pia")

    assert "too common" in client.post(path, {"password": "password", "again": "password"}).text
    assert client.post(path, NEW).status_code == 302


def test_a_link_ends_when_it_is_replaced_or_expires(client, player):
    old, new = reset_path(username="Pia"), reset_path(username="Pia")
    assert [client.get(path).status_code for path in (old, new)] == [410, 200]

    AccessLink.objects.update(expires=timezone.now())
    assert client.post(new, NEW).status_code == 410


def test_a_reset_lifts_a_lock_out(client, player):
    for _ in range(8):
        client.post("/sign-in/", {"username": "Pia", "password": "wrong"})

    Client().post(reset_path(username="Pia"), NEW)

    assert client.post("/sign-in/", {"username": "Pia", "password": NEW["password"]}).status_code == 302


def test_an_unknown_name_is_named(db):
    with pytest.raises(LookupError, match="Nobody"):
        reset_path(username="Nobody")
