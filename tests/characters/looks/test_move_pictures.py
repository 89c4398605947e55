import re
from base64 import b64decode
from datetime import date

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.rulebook import core_rulebook
from characters.art import card_url
from characters.figures import VERSION, Look
from characters.figures.animations import animation
from characters.figures.cards import MODEL, draw_card
from characters.printing import documents
from characters.rules.animations import animation_of, example_of
from tests.characters.factories import SORA, approved, draft
from tests.characters.pages import url
from tests.combat.roster.desk import on_roster, saved
from tests.support.screens import assert_accessible
from tests.thrash_site.hub.house_rules.desk import DRAGON_FANG, set_house_rules


def pictures(response):
    return re.findall(r'<img class="move-picture \w+" src="([^"]+)" alt="" loading="lazy">', response.text)


def test_a_card_is_served_to_anyone_with_its_address_and_cached_for_good(client):
    address = card_url(Look(build="giant"), "suplex")
    response = client.get(address)

    assert response.text == draw_card(Look(build="giant"), animation("suplex"))
    assert "immutable" in response["Cache-Control"]
    assert client.get(address.replace(VERSION, "older"))["Location"] == address
    assert client.get(address.replace("suplex", "moonwalk")).status_code == 404
    assert client.get(address.replace("/card/", "x/card/")).status_code == 404


def test_every_entry_of_the_book_is_pictured_by_the_animation_that_it_names():
    book = core_rulebook()
    for entry in (*book.whole("maneuvers").values(), *book.whole("weapons").values()):
        assert animation_of(example_of(entry)).id == entry.animation


def test_the_sheet_and_the_shop_show_the_fighter_making_each_move(player, player_client):
    sora = approved(player, maneuvers=[{"id": "hurl"}])
    on_sheet = pictures(player_client.get(sora.get_absolute_url()))

    assert len(on_sheet) == len(sora.sheet.moves)
    assert card_url(sora.look, "press-throw") in on_sheet
    assert card_url(sora.look, "flip-kick") in pictures(player_client.get(url("advances", sora), {"aisle": "special"}))
    assert pictures(player_client.get(url("advances", sora), {"aisle": "edge"})) == []


def test_the_builder_shows_the_moves_on_offer(player, player_client):
    sora = draft(player)
    assert card_url(sora.look, "piledriver") in pictures(player_client.get(url("build", sora, "maneuvers")))


def test_the_rules_picture_homebrew_that_names_no_animation(campaign, player_client):
    set_house_rules(campaign, maneuvers={"fang": DRAGON_FANG | {"av": "best + kick", "posture": "crouching"}})
    page = player_client.get(reverse("hub:rule", args=[campaign.pk, "maneuvers", "fang"]))
    assert pictures(page) == [card_url(MODEL, "sweep")]


@pytest.mark.parametrize("line_art", [False, True])
def test_each_printed_card_has_the_move_in_colour_or_in_outline(line_art):
    fighter = documents.sheet_context(SORA, core_rulebook())
    html = render_to_string(documents.CARDS, documents.document("", "a4", [fighter], date.min, line_art=line_art))
    drawn = [b64decode(data).decode() for data in re.findall(r'class="move-picture" src="[^,]+,([^"]+)"', html)]

    assert len(drawn) == len(fighter["sheet"].moves)
    assert draw_card(fighter["outline"].look, animation("jab"), outline=line_art) in drawn


def test_the_gm_sees_the_animation_that_they_pick_for_an_npcs_move(screens, campaign, gm):
    entry, gwen = on_roster(campaign), screens.phone(gm.user)
    gwen.goto(reverse("combat:npc", args=[campaign.pk, entry.pk]))
    move = gwen.get_by_role("group", name="Attack 1")
    move.get_by_text("Effects and animation").click()
    expect(move.locator("img")).to_have_attribute("src", card_url(MODEL, "straight"))

    move.get_by_label("Animation").select_option("")
    expect(move.locator("img")).to_be_hidden()
    move.get_by_label("Animation").select_option("headbutt")
    expect(move.locator("img")).to_have_attribute("src", card_url(MODEL, "headbutt"))
    expect(move.locator("img")).to_be_visible()
    assert_accessible(gwen)

    with gwen.expect_navigation():
        gwen.get_by_role("button", name="Save", exact=True).click()
    assert saved(entry).npc.moves[0].animation == "headbutt"
