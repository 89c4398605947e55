"""Choosing a look, and where it then shows."""

import html
import re
from uuid import uuid4

import pytest
from django.urls import reverse

from characters.art import figure_url
from characters.art.pictures import drawing
from characters.figures.effects import elements
from characters.looks.steps import STEPS
from characters.rules.commands.text import Write
from characters.rules.ready import quick_start, quick_starts
from characters.services import fighters
from tests.characters.factories import approved, draft
from tests.characters.pages import fresh, post, told, url


@pytest.fixture
def sora(player):
    return approved(player, look={"build": "athlete", "hair": "spiky", "extras": []})


def history_in(response):
    return html.unescape(re.search(r'name="history" value="([^"]*)"', response.text)[1])


def pictures_in(response):
    return set(re.findall(r'src="(/art/[^"]*)"', response.text))


def test_changes_from_two_devices_add_up_and_need_no_approval(sora, player_client, gm_client):
    post(player_client, "look", sora, build="giant")
    post(gm_client, "look", sora, hair="mohawk")
    post(player_client, "look", sora, wear="scarf"), post(player_client, "look", sora, wear="scarf")

    sora = fresh(sora)
    assert (sora.look.build, sora.look.hair, sora.look.extras, sora.is_locked) == ("giant", "mohawk", ("scarf",), True)
    assert figure_url(sora.look) in gm_client.get(url("sheet_stream", sora)).text


def test_a_submitted_draft_stays_submitted(player, player_client):
    sora = draft(player)
    fighters.submit(fighter=sora)

    post(player_client, "look", sora, build="giant")

    assert fresh(sora).submitted


@pytest.mark.parametrize("approves", [True, False])
def test_a_look_chosen_during_a_rebuild_outlasts_it(sora, gm, player_client, approves):
    fighters.start_rebuild(fighter=sora)
    post(player_client, "look", sora, build="giant")

    if approves:
        fighters.approve(fighter=sora, by=gm.user, allow_problems=True)
    else:
        fighters.drop_rebuild(fighter=sora)

    assert fresh(sora).look.build == "giant"


def test_surprises_are_undone_one_by_one_without_another_devices_change(sora, player_client, gm_client):
    before = sora.look
    history = history_in(post(player_client, "look", sora, surprise=1))
    history = history_in(post(player_client, "look", sora, surprise=1, history=history))
    assert fresh(sora).look != before
    post(gm_client, "look", sora, ki_colour="#010203")

    for _ in range(2):
        history = history_in(post(player_client, "look", sora, undo=1, history=history))

    assert (fresh(sora).look, history) == (before.model_copy(update={"ki_colour": "#010203"}), "")


def test_a_palette_recolours_the_emblem_and_an_element_brings_its_colour(sora, player_client):
    post(player_client, "look", sora, palette="Crimson")
    post(player_client, "look", sora, element="ice"), post(player_client, "look", sora, element="fire")
    fire = fresh(sora).look.ki_colour
    post(player_client, "look", sora, ki_colour="#4be38a"), post(player_client, "look", sora, element="fire")

    sora = fresh(sora)
    assert (sora.look.main, sora.build.profile.color) == ("#d01f45", "#d01f45")
    assert (fire, sora.look.ki_colour) == (elements()["fire"].colour, "#4be38a")


@pytest.mark.parametrize(
    "sent", [{"outfit": "spacesuit"}, {"main": "red"}, {"wear": "jetpack"}, {"palette": "Tartan"}, {"history": "{"}]
)
def test_a_choice_that_does_not_exist_is_refused(sora, player_client, sent):
    assert "choose again" in told(post(player_client, "look", sora, **sent))
    assert fresh(sora).stored_build == sora.stored_build


def test_a_part_from_a_later_version_is_named_and_survives_other_changes(player, player_client):
    sora = approved(player, look={"outfit": "spacesuit"})

    assert "has no outfit “spacesuit”" in post(player_client, "look", sora, build="giant").text
    assert fresh(sora).build.look["outfit"] == "spacesuit"
    assert "has no outfit" not in post(player_client, "look", sora, outfit="gi").text


def test_a_new_name_or_a_copy_keeps_the_default_look(player, campaign):
    start = quick_start(quick_starts()[0].id, campaign.rulebook, 1)
    for fighter in (approved(player), draft(player, start)):
        renamed = fighters.edit(fighter=fighter, command=Write(field="name", value="Someone Else"))
        copy = fighters.clone(fighter=fighter, owner=player.user, is_npc=False, key=uuid4())

        assert renamed.look == copy.look == fighter.look


def test_the_profiles_colour_still_dresses_a_chosen_look(player):
    sora = approved(player, look={"main": "#111111"})

    assert fighters.edit(fighter=sora, command=Write(field="color", value="#aa00ff")).look.main == "#aa00ff"


def test_every_step_opens_and_a_choice_redraws_only_the_preview(sora, player_client):
    pages = {step: player_client.get(url("look", sora), {"step": step}) for step in STEPS}
    assert all('aria-pressed="false"' in page.text for page in pages.values())

    after = post(player_client, "look", sora, step="hair", hair="mohawk")

    assert len(pictures_in(after) - pictures_in(pages["hair"])) <= 2


def test_pages_name_figures_and_draw_none(sora, player_client):
    drawing.cache_clear()
    for name in ("characters:roster", "characters:new", "hub:campaign"):
        assert '<image href="/art/' in player_client.get(reverse(name, args=[sora.campaign_id])).text

    assert drawing.cache_info().misses == 0


def test_a_figure_costs_someone_who_is_signed_in_no_query(sora, player_client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert player_client.get(figure_url(sora.look)).status_code == 200
