"""What a pad offers, and the last exchange that is pinned above it."""

import html
import re
from xml.etree import ElementTree

from django.contrib.staticfiles import finders

from campaigns.rulebook.animations import animation_names
from combat.engine import gm_actions
from combat.screen.roles import COMBO, role_named
from tests.combat.console.desk import undo
from tests.combat.pages import pad_of, page
from tests.combat.scenes import direct, do, orders, set_value


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def pinned(client, fight):
    found = re.search(r'<div id="last-exchange".*?</div>', page(client, fight), re.DOTALL)
    return words(found[0]) if found else ""


def test_every_role_has_an_icon_of_its_own():
    drawn = {
        symbol.get("id"): symbol[0].get("d") for symbol in ElementTree.parse(finders.find("combat/roles.svg")).getroot()
    }
    roles = {COMBO, *(each.role for each in animation_names().values())}

    assert {role_named(role).icon.partition("#")[2] for role in roles} == drawn.keys()
    assert len(set(drawn.values())) == len(drawn)


def test_each_move_says_its_role(fight, player_client):
    shown = words(page(player_client, fight))

    for move in ("Sky Lantern projectile", "Two Step combo", "Throw grab", "Kick AV"):
        assert move in shown


def test_a_ready_super_comes_first(fight, player_client):
    set_value(fight, "sora", "super", 10)
    set_value(fight, "sora", "ap", 6)

    assert pad_of(player_client, fight, "sora").values("choice")[0] == "attack:mega-attack"


def test_defense_reset_shows_only_with_a_penalty_to_clear(fight, other_player_client):
    do(fight, "sora", "attack:punch", roll=1)
    assert "Defense Reset" not in page(other_player_client, fight)

    do(fight, "gorou", "defend:block", roll=10)

    assert "use:defense-reset" in pad_of(other_player_client, fight, "gorou").values("choice")


def test_the_last_exchange_stays_until_the_viewer_attacks(fight, player_client, other_player_client):
    assert pinned(player_client, fight) == ""
    do(fight, "sora", "attack:punch", roll=1)
    do(fight, "gorou", "defend:block", roll=10)
    blocked = "Blocked Sora Punch 11 vs Gorou Block 23 No damage."
    assert pinned(player_client, fight) == blocked

    direct(fight, gm_actions.AddModifier(on="gorou", name="Smug"))
    do(fight, "sora", "end-turn")
    do(fight, "gorou", "attack:punch", roll=5)

    assert (pinned(player_client, fight), pinned(other_player_client, fight)) == (blocked, "")


def test_a_combo_is_pinned_as_one_and_goes_with_an_undo(fight, spectator_client):
    orders(fight, "gorou", defense="take")
    do(fight, "sora", "attack:combo")
    lost = 51 - fight.state.fighters["gorou"].health

    assert re.fullmatch(
        rf"2 hits Sora Two Step \d+ vs Gorou No defence Gorou takes {lost}\.", pinned(spectator_client, fight)
    )

    undo(fight)
    assert pinned(spectator_client, fight) == ""
