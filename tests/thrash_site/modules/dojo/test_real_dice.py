from uuid import uuid4

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.rulebook import core_rulebook
from tests.characters.factories import draft
from tests.characters.pages import fresh, url
from tests.thrash_site.modules.switching import switch
from thrash_site.modules.dojo.rules import schema, wording
from thrash_site.modules.dojo.rules.sheet import PLUGIN


@pytest.fixture
def sora(campaign, player):
    switch(campaign, "dojo")
    return draft(player)


def roll(client, fighter, **data):
    address = reverse("dojo:roll", args=[fighter.campaign_id, fighter.pk])
    return client.post(address, {"once": uuid4(), "main": "kick", **data})


def kept(fighter):
    return PLUGIN.data(fresh(fighter).build)


@pytest.mark.parametrize("button", ["fighter", "art", "typed"])
def test_every_typed_die_is_used_once_whichever_button_is_pressed(sora, player_client, button):
    once = uuid4()
    for _ in range(2):
        roll(player_client, sora, what=button, will=77, art=64, once=once)

    assert (kept(sora).dice["will"], kept(sora).art_die, kept(sora).throws) == (77, 64, {"fighter": 1, "art": 1})


def test_enter_rolls_nothing_that_was_not_typed(sora, player_client):
    roll(player_client, sora, what="typed", art=64)
    roll(player_client, sora, what="typed")

    assert (kept(sora).dice, kept(sora).throws) == ({}, {"art": 1})


def test_keeping_the_old_dice_does_not_drop_new_ones(sora, player_client):
    roll(player_client, sora, what="fighter", will=10)

    page = roll(player_client, sora, what="main", will=77).text

    assert ("You have typed new dice" in page, 'value="77"' in page, kept(sora).dice["will"]) == (True, True, 10)


def test_enter_in_a_box_uses_the_dice(screens, sora, player, player_client):
    roll(player_client, sora, what="fighter", will=10)
    phone = screens.phone(player.user)
    phone.goto(url("build", sora, "attributes"))
    phone.get_by_text("I have real dice").click()

    phone.locator("#rolled [name=will]").fill("77")
    phone.keyboard.press("Enter")

    expect(phone.locator("#rolled .stats")).to_contain_text("rolled 77")


def test_chi_names_its_cost():
    words = wording.effect(schema.arts()["art-chi"], core_rulebook().with_modules(["dojo"]).number, 3)

    assert words == "2 AP: turn up to 6 Ki into Health. 5 Ki: +3 damage on an attack."
