import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F
from django.urls import reverse

from tests.cast import PASSWORD, new_account


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/sign-in/", {"username": name, "password": password, **more})


@pytest.mark.parametrize("typed", ["Pia", "pia", "PIA", "Pia "])
def test_a_name_matches_however_the_phone_typed_it(client, player, typed):
    sign_in(client, typed)

    assert get_user(client) == player.user


@pytest.mark.parametrize(
    ("name", "password"), [("Pia", "wrong"), ("Nobody", PASSWORD), ("P\0a", "x"), ("x" * 999, "x")]
)
def test_a_bad_try_gets_the_form_again(client, player, name, password):
    response = sign_in(client, name, password)

    assert response.context["form"].errors
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(("wanted", "reached"), [("/about/", "/about/"), ("https://elsewhere.test/", "/")])
def test_it_leads_on_only_to_our_own_pages(client, player, wanted, reached):
    assert sign_in(client, "Pia", next=wanted).url == reached


def test_guessing_locks_one_name_for_a_while_and_not_the_table(client, player, other_player):
    for name in ["Pia", "pia"] * 4:
        sign_in(client, name, "wrong")

    locked = sign_in(client, "PIA")
    assert locked.status_code == 429
    assert "locked for 15 minutes" in locked.text
    assert sign_in(client, "Quinn").status_code == 302

    client.post("/sign-out/")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    sign_in(client, "Pia")
    assert get_user(client) == player.user


@pytest.mark.parametrize(("route", "field"), [("accounts:password", "current"), ("hub:delete_account", "password")])
def test_guessing_is_stopped_wherever_a_password_is_asked_for(client, player, player_client, route, field):
    def guess(password):
        return player_client.post(reverse(route), new_account("", "spinning-crane-9") | {field: password}).status_code

    assert [guess("my-other-password") for _ in range(8)] == [200] * 7 + [429]

    assert guess(PASSWORD) == sign_in(client, "Pia").status_code == 429
    assert get_user(player_client).check_password(PASSWORD)
    assert not re.search("my-other|spinning", AccessAttempt.objects.get().post_data)


def test_a_signed_out_htmx_request_moves_the_whole_page(client, db):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/accounts/?page=2"}

    response = client.post("/password/", headers=headers, follow=True)

    assert response.headers["HX-Redirect"] == "/sign-in/?next=/accounts/%3Fpage%3D2"


def test_signing_out_takes_a_post(player_client):
    player_client.get("/sign-out/")
    assert get_user(player_client).is_authenticated

    player_client.post("/sign-out/")
    assert get_user(player_client).is_anonymous
