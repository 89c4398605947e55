"""The map on the fight page: what it shows to whom, and choices that take a hex."""

import re

import pytest

from combat import engine, screen, services
from combat.floor import geometry
from combat.selectors import FightContext
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.characters.factories import npc
from tests.combat.floor.stagehands import begin, change, places, planned
from tests.combat.pages import Forms, open_choice, pad_of, page, send, toast_of
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import direct, do, in_order, orders, set_value
from thrash_site.live.render_cache import render_batch


@pytest.fixture
def fight(sora, gorou):
    """In the dojo, Sora at 3, 3 and Gorou three hexes to her right. It is her turn."""
    return in_order(begin(planned(sora, gorou)), "sora", "gorou")


def map_for(member, fight):
    fight.refresh_from_db()
    return screen.regions(screen.FightPage.of(FightContext(member, fight)))["floor"]


def lit(html):
    return set(" ".join(re.findall(r'class="range"[^>]* data-hexes="([^"]*)"', html)).split())


def offered(fight, key, id):
    return next(choice for choice in engine.choices(fight.state, key) if choice.id == id)


def test_only_the_one_who_is_asked_sees_hexes_lit(player, other_player, fight):
    dash = {geometry.name(at) for at in offered(fight, "sora", "use:dash").hexes}
    assert lit(map_for(player, fight)) >= dash - {"3,3"} > set()
    assert not lit(map_for(other_player, fight))
    assert 'data-says="Sora, you, 36 of 36 Health, taking a turn"' in map_for(player, fight)
    assert len(map_for(player, fight)) < 16_000


def test_an_attack_finds_its_way_and_an_undo_puts_the_fighter_back(player, player_client, fight):
    change(fight, "move", "gorou", (5, 3))
    assert f'class="way" d="{geometry.trail((3, 3), [(4, 3)])}"' in map_for(player, fight)

    send(player_client, pad_of(player_client, fight, "sora"), choice="attack:kick")
    assert places(fight)["sora"] == (4, 3)

    services.undo(encounter=fight, by=None)
    assert places(fight)["sora"] == (3, 3)
    assert 'data-name="Sora" data-hexes="3,3"' in map_for(player, fight)


def test_out_of_reach_says_why(player_client, fight):
    change(fight, "move", "gorou", (10, 6))
    opened = open_choice(player_client, pad_of(player_client, fight, "sora"), choice="attack:kick")
    assert "Gorou is out of reach (8 hexes away, and it covers 2)" in opened.text


def test_a_dash_goes_to_the_hex_that_was_picked(player_client, fight):
    pad = pad_of(player_client, fight, "sora")
    opened = open_choice(player_client, pad, choice="use:dash", to="3,5").text
    assert "Moves 2 hexes." in opened

    send(player_client, Forms(opened).all[0])

    assert places(fight)["sora"] == (3, 5)


def test_a_jump_clears_objects_and_only_a_teleport_passes_walls(gm_client, campaign, sora):
    plan = planned(npc(campaign, name="Wisp", maneuvers=[{"id": "teleport"}]), sora)
    change(plan, "move", "wisp", (0, 0))
    change(plan, "object", "crate", (1, 0))
    change(plan, "wall", at=(0, 1))
    fight = in_order(begin(plan), "wisp", "sora")

    def can_end(choice):
        return lit(open_choice(gm_client, pad_of(gm_client, fight, "wisp"), choice=choice).text)

    assert can_end("use:dash") == {"0,0"}
    assert can_end("use:jump") & {"2,0", "0,2"} == {"2,0"}
    assert can_end("use:teleport") >= {"2,0", "0,2"}
    send(gm_client, pad_of(gm_client, fight, "wisp"), choice="use:teleport", to="0,2")
    assert places(fight)["wisp"] == (0, 2)


def test_with_no_hex_picked_a_dash_heads_for_the_foe_who_is_aimed_at(player_client, campaign, sora, gorou):
    plan = planned(sora, gorou, npc(campaign, name="Umi"))
    change(plan, "move", "umi", (0, 6))
    fight = in_order(begin(plan), "sora", "gorou", "umi")

    send(player_client, pad_of(player_client, fight, "sora"), choice="use:dash", aim="umi")

    assert engine.hexes.distance(places(fight)["sora"], (0, 6)) == 1


@pytest.mark.parametrize(("to", "why"), [("1,1", "cannot get to that hex"), ("6,3", "cannot get"), ("x", "not a hex")])
def test_a_hex_that_cannot_be_had_is_refused(player_client, fight, to, why):
    pad = pad_of(player_client, fight, "sora")
    assert why in open_choice(player_client, pad, choice="use:dash", to=to).text
    assert why in toast_of(send(player_client, pad, choice="use:dash", to=to))
    assert places(fight)["sora"] == (3, 3)


def test_an_attacker_and_a_defender_each_choose_where_to_end(player_client, other_player_client, fight):
    change(fight, "move", "gorou", (4, 3))
    for key in ("sora", "gorou"):
        orders(fight, key, ask_to_dig=False, ask_to_react=False)
    kick = {"choice": "attack:kick", "to": "4,2", "die-roll": 1}
    send(player_client, pad_of(player_client, fight, "sora"), **kick)
    direct(fight, engine.gm_actions.AddModifier(on="gorou", name="Inspired", defense=9))

    send(other_player_client, pad_of(other_player_client, fight, "gorou"), choice="defend:dodge", to="5,3")

    assert places(fight) == {"sora": (4, 2), "gorou": (5, 3)}


@pytest.mark.parametrize("streaming", [False, True])
def test_the_last_knock_back_shows_while_its_victim_stays_there(player, campaign, sora, streaming):
    kept = {campaign.topic: {}} if streaming else {}

    def drawn():
        with render_batch(kept):
            return map_for(player, fight)

    plan = planned(sora, npcs=[NpcPick(on_roster(campaign, "big-bruiser"), 2)])
    change(plan, "move", "bruiser-1", (4, 3))
    fight = in_order(begin(plan), "bruiser-1", "sora")
    orders(fight, "sora", defense="take", ask_to_dig=False, ask_to_react=False)
    assert 'class="knock-back"' not in drawn()
    do(fight, "bruiser-1", "attack:wrecking-ball", roll=10)
    assert places(fight)["sora"] == (1, 3)  # a paper door stops her
    assert f'class="knock-back" d="{geometry.trail((3, 3), [(2, 3), (1, 3)])}"' in drawn()

    orders(fight, "sora")
    assert 'class="knock-back"' in drawn()
    change(fight, "move", "sora", (0, 0))
    assert 'class="knock-back"' not in drawn()
    services.undo(encounter=fight, by=None)
    assert 'class="knock-back"' in drawn()
    for _ in range(2):
        services.undo(encounter=fight, by=None)
    assert 'class="knock-back"' not in drawn()


def test_a_roster_npc_can_close_the_gap_on_a_map_and_has_no_dash_without_one(campaign, sora):
    squad = NpcPick(on_roster(campaign, "thug-minions", level=0), 2)
    for stage in ("", "night-market"):
        fight = in_order(begin(planned(sora, stage=stage, npcs=[squad])), "thug-gang-1", "sora")
        assert ("use:dash" in {choice.id for choice in engine.choices(fight.state, "thug-gang-1")}) is bool(stage)
        if stage:
            do(fight, "thug-gang-1", "use:dash")
            assert engine.hexes.distance(*places(fight).values()) == 1
        services.end(encounter=fight, by=None)


def test_a_prone_fighter_is_told_that_and_not_the_distance(player, fight):
    direct(fight, engine.gm_actions.SetCondition(on="sora", condition="prone"))
    assert 'data-says="Punch: you are prone"' in map_for(player, fight)


def test_a_damaged_object_shows_what_it_has_left(player, fight):
    change(fight, "object", "crate", (2, 3))
    do(fight, "sora", "attack:kick", on="crate.1")
    assert 'data-says="Crate, 7 of 12 Health, Toughness 2"' in map_for(player, fight)


def test_a_hidden_fighter_changes_no_byte_of_a_players_map(player, player_client, gm, campaign, sora, gorou):
    def seen(fight):
        opened = open_choice(player_client, pad_of(player_client, fight, "sora"), choice="use:dash", to="4,3").text
        return map_for(player, fight), opened[opened.index('class="in-hand"') : opened.index("</svg>\n</div>")]

    fight = in_order(begin(planned(sora, FighterPick(gorou, 3))), "sora", "gorou")
    unhaunted = seen(fight)
    services.end(encounter=fight, by=None)

    lurker = FighterPick(npc(campaign, name="Lurker"), 2, hidden=True)
    fight = in_order(begin(planned(sora, lurker, FighterPick(gorou, 3))), "sora", "gorou", "lurker")
    change(fight, "move", "lurker", (4, 3))

    assert seen(fight) == unhaunted
    assert "lurker" not in page(player_client, fight).lower()
    assert "hidden from players" in map_for(gm, fight)


def test_a_token_tells_no_more_of_health_than_a_card(player, fight):
    set_value(fight, "gorou", "health", 37)
    direct(fight, engine.gm_actions.ShowHealth(on="gorou", shown="bar"))
    rough = map_for(player, fight)
    set_value(fight, "gorou", "health", 39)
    assert map_for(player, fight) == rough

    direct(fight, engine.gm_actions.ShowHealth(on="gorou", shown="none"))
    assert 'data-says="Gorou, side 2"' in map_for(player, fight)
