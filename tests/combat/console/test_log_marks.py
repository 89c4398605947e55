"""The log strikes out what a corrected die replaces, and marks for the GM what the table must not hear."""

import html
import re

import pytest
from playwright.sync_api import expect

from combat.services import FighterPick
from tests.characters.factories import npc
from tests.combat.console.desk import correct, undo
from tests.combat.pages import page, url
from tests.combat.playing import at_the_fight
from tests.combat.scenes import begun, do, in_order, orders, set_value
from tests.support.screens import assert_accessible


def lines(client, fight, having):
    found = re.findall(r'<p id="step-.*?</p>', client.get(url("log", fight)).text, re.DOTALL)
    texts = (re.sub(r"<small>(?!The table).*?</small>|<[^>]+>", "", line) for line in found if having in line)
    return [" ".join(html.unescape(text).split()) for text in texts]


def struck(client, fight):
    return lines(client, fight, ' replaced"')


@pytest.fixture
def hit(fight):
    for key in ("sora", "gorou"):
        orders(fight, key, ask_to_dig=False, end_spent_turn=False)
    do(fight, "sora", "attack:kick", roll=9)
    do(fight, "gorou", "defend:block", roll=3)
    return fight


def test_a_corrected_die_strikes_out_what_it_replaces_until_it_is_undone(gm_client, player_client, hit):
    correct(gm_client, hit, "gorou", 10)

    said = struck(player_client, hit)
    assert said[:2] == ["Gorou answers with Block: 16.", "Sora's Kick hits Gorou for 6! 45 Health left."]
    assert not [line for line in said if "goes for" in line or "23" in line]
    assert struck(gm_client, hit) == said
    undo(hit)
    assert struck(player_client, hit) == []


def test_a_second_correction_strikes_out_only_its_part_of_the_first(gm_client, player_client, hit):
    correct(gm_client, hit, "sora", 2)
    correct(gm_client, hit, "gorou", 4)

    rolls = [line for line in struck(player_client, hit) if "goes for" in line or "answers" in line]
    assert rolls == ["Sora goes for Gorou with Kick: 20.", *["Gorou answers with Block: 16."] * 2]
    correct(gm_client, hit, "sora", 3)
    standing = set(lines(player_client, hit, "")) - set(struck(player_client, hit))
    assert {line for line in standing if "goes for" in line} == {"Sora goes for Gorou with Kick: 14."}
    assert len([line for line in standing if "corrects" in line]) == 3


def test_a_correction_that_players_cannot_see_strikes_out_nothing_of_theirs(gm_client, player_client, campaign, sora):
    fight = begun(sora, [npc(campaign), FighterPick(npc(campaign, name="Shade"), 2, hidden=True)])
    in_order(fight, "sora", "gorou", "shade")
    for key in ("sora", "gorou", "shade"):
        orders(fight, key)
    while fight.state.phase == "turns":
        do(fight, fight.state.turn, "end-turn")
    for key in ("shade", "sora", "gorou"):
        do(fight, key, "initiative", roll=1)
    before = player_client.get(url("log", fight)).text.split("<ol")[-1]

    correct(gm_client, fight, "shade", 2)

    assert struck(gm_client, fight)[0].startswith("Secret Shade rolls initiative")
    assert player_client.get(url("log", fight)).text.split("<ol")[-1] == before


def test_the_gms_log_marks_what_the_table_is_not_told(gm_client, player_client, campaign, sora):
    boss, shade = npc(campaign), npc(campaign, name="Shade")
    fight = in_order(begun(sora, FighterPick(boss, 2, health_shown="bar"), FighterPick(shade, 2, hidden=True)), "sora")
    do(fight, "sora", "attack:kick", roll=9)
    do(fight, "gorou", "take")
    set_value(fight, "shade", "ki", 3)
    assert re.search(r'id="last-step"[^>]*><span class="badge warn">Secret</span> The GM sets', page(gm_client, fight))
    undo(fight)

    marked = lines(gm_client, fight, "badge")

    blow = "Sora's Kick smashes into Gorou for 7!"
    assert f"Partly secret {blow} 44 Health left. The table reads: {blow}" in marked
    assert "Secret The GM undoes: “The GM sets Shade's Ki from 32 to 3.”" in marked
    assert set(lines(gm_client, fight, "")) - set(marked) <= set(lines(player_client, fight, ""))
    assert not [line for line in marked if "goes for" in line]
    assert lines(player_client, fight, "badge") == []


def test_an_open_page_strikes_lines_out_and_back_in(screens, gm_client, player, hit):
    phone = at_the_fight(screens.phone(player.user), hit)
    blow = phone.locator(".line", has_text="Sora's Kick hits Gorou")

    correct(gm_client, hit, "gorou", 10)
    expect(blow).to_have_css("text-decoration-line", "line-through")
    expect(phone.locator(".line", has_text="goes for Gorou")).to_have_css("text-decoration-line", "none")
    assert_accessible(phone)

    undo(hit)
    expect(blow).to_have_css("text-decoration-line", "none")
