from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from thrash_site.accounts.services import reset_path, sign_in_path


def test_a_reusable_link_signs_in_one_device_after_another(player):
    path = sign_in_path(user=player.user, next_path="/about/")

    for device in (Client(), Client()):
        assert device.get(path).url == "/about/"
        assert get_user(device) == player.user


def test_a_single_use_link_survives_a_preview_and_then_works_once(client, player):
    path = sign_in_path(user=player.user, single_use=True)

    assert "Continue as Pia" in client.get(path).text
    assert get_user(client).is_anonymous
    client.post(path)
    assert get_user(client) == player.user
    assert Client().post(path).status_code == 410


def test_it_asks_before_replacing_somebody_else(gm_client, gm, player):
    path = sign_in_path(user=player.user)

    assert "This signs Gwen out" in gm_client.get(path).text
    assert get_user(gm_client) == gm.user
    gm_client.post(path)
    assert get_user(gm_client) == player.user


def test_it_expires(client, player):
    assert client.post(sign_in_path(user=player.user, lifetime=timedelta(0))).status_code == 410


def test_a_link_serves_only_its_own_purpose(client, player):
    assert client.post(reset_path(username="Pia").replace("/reset/", "/sign-in/")).status_code == 410


@pytest.mark.parametrize("page", ["//elsewhere.test/", "https://elsewhere.test/", "nowhere"])
def test_it_leads_on_only_to_our_own_pages(client, player, page):
    assert client.get(sign_in_path(user=player.user, next_path=page)).url == "/"
