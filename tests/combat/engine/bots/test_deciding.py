"""Bots in scenes that have one right answer."""

from dataclasses import replace

import pytest

from combat import engine
from combat.engine import Floor, Npc, Orders, Prop, Refused
from combat.engine import gm_actions as gm
from combat.engine.bots import STRENGTHS, Bot, decide
from combat.engine.hexes import distance
from combat.engine.odds import odds_of
from tests.combat.engine.dojo import CORRIDOR, Table, setup

CHAMPION, GREEDY = Bot("champion"), Bot("greedy")
COMBO = {"id": "combo", "ap": 4, "parts": ["punch", "punch", "kick"]}
MEGA = {"id": "mega-attack", "of": "justice-fist"}


def picks(table, key, bot=CHAMPION):
    action = decide(table.state, key, bot, "seed")
    if action.do == "wait":
        return "end-turn"
    return action.do if action.use is None else f"{action.do}:{action.use}"


def plays_its_turn(table, key, bot=CHAMPION):
    while table.state.turn == key:
        asked = next(iter(table.waiting))
        table.apply(decide(table.state, asked, bot, "seed"))


def test_it_saves_ap_for_a_combo_and_then_uses_it():
    table = Table(ann={"moves": [COMBO], "ap": 0}, bo={"ap": 0})
    assert picks(table, "ann") == "end-turn"
    assert picks(table, "ann", Bot("rookie")).startswith("attack")

    table.apply(gm.SetValue(on="ann", value="ap", to=4))
    assert picks(table, "ann") == "attack:combo"


def test_it_does_not_save_when_it_may_not_see_another_turn():
    assert picks(Table(ann={"moves": [COMBO], "ap": 0, "health": 2}, bo={"ap": 0}), "ann").startswith("attack")


def test_it_finishes_with_a_super():
    table = Table(ann={"moves": ["justice-fist", MEGA], "super": 10, "ap": 1}, bo={"health": 19})

    assert picks(table, "ann") == "attack:mega-attack"


def test_it_counters_a_weak_attack_and_not_a_strong_one():
    def answer(roll):
        return picks(Table(bo={"moves": ["justice-fist"]}).do("ann", "attack:kick", roll), "bo")

    assert answer(1) == "counter:justice-fist"
    assert not answer(10).startswith("counter")


def test_it_clears_a_deep_defence_penalty():
    table = Table(ann={"ap": 6, "moves": ["justice-fist"]}, bo={"ap": -2, "health": 10})
    table.apply(gm.SetValue(on="ann", value="ap", to=9))
    for _ in range(3):
        table.do("ann", "attack:punch", 1).do("bo", "defend:dodge", 10)

    assert picks(table.do("ann", "attack:justice-fist", 3), "bo") == "use:defense-reset"


def test_it_aborts_from_a_counter_that_would_finish_it():
    table = Table(ann={"health": 5}, bo={"moves": ["justice-fist"]})
    table.do("ann", "attack:punch", 1).do("bo", "counter:justice-fist", 3)

    assert picks(table, "ann").startswith("abort")


def test_it_digs_deep_to_stay_in_the_fight_and_not_for_a_scratch():
    def reaction(health):
        table = Table(bo={"destiny": 3, "health": health}).do("ann", "attack:punch", 5).do("bo", "defend:dodge", 3)
        return decide(table.state, "bo", CHAMPION)

    assert (reaction(6).do, reaction(6).amount) == ("dig", 2)
    assert reaction(36).do == "pass"


def test_it_stands_up_breaks_holds_and_sets_its_intercept():
    floored = Table(ann={"moves": ["sweep"]}).do("ann", "attack:sweep", 5).do("bo", "take").do("ann", "end-turn")
    held = Table(ann={"moves": ["smashing-hold"]}).do("ann", "attack:smashing-hold", 5).do("bo", "take")

    assert picks(floored, "bo") == "stand"
    assert picks(held.do("ann", "end-turn"), "bo") == "escape:escape"
    assert picks(Table(ann={"moves": ["intercept-counter"]}), "ann") == "call:standing"


def test_it_is_wary_of_an_intercept_but_never_scared_stiff():
    master = {"moves": ["intercept-counter"], "grapple": 9, "ap": 0}
    jab_only = Npc(name="Ann", moves=[{"name": "Jab", "ap": 2, "av": 7, "damage": 3}]).entrant("ann", setup().rules)

    assert picks(Table(ann={"punch": 7, "grapple": 2}, bo=master | {"moves": []}), "ann") == "attack:punch"
    assert picks(Table(ann={"punch": 7, "grapple": 2}, bo=master), "ann") == "use:jump"  # over the likeliest call
    assert picks(Table(ann=replace(jab_only, orders=Orders()), bo=master), "ann") == "attack:jab"


def test_it_does_not_burn_ap_on_a_hold_that_it_cannot_break():
    table = Table(ann={"moves": ["smashing-hold"], "grapple": 12}, bo={"ap": 0}).do("ann", "attack:smashing-hold", 5)

    assert picks(table.do("bo", "take").do("ann", "end-turn"), "bo") == "end-turn"


def test_it_draws_its_weapon():
    assert picks(Table(ann={"moves": ["katana"], "hands": (), "melee": 8}), "ann") == "ready:katana"


def test_it_goes_for_the_foe_who_is_nearly_out():
    table = Table(ann={"side": "red"}, bo={"side": "blue"}, cy={"side": "blue", "health": 5}, di={"side": "red"})

    assert decide(table.state, "ann", CHAMPION).on == "cy"


def test_it_walks_round_a_wall():
    wall = Floor(9, 7, frozenset((4, row) for row in range(6)))
    table = Table(floor=wall, ann={"at": (3, 0)}, bo={"at": (5, 0)})

    plays_its_turn(table, "ann")

    assert table.ann.at[1] >= 4


def test_it_gets_past_a_crate_that_fills_the_way():
    crate = Prop("crate", "Crate", 0, 6, (3, 0))
    table = Table(floor=CORRIDOR, objects=(crate,), ann={"at": (2, 0), "traits": ["grounded"]}, bo={"at": (12, 0)})

    assert decide(table.state, "ann", CHAMPION).on == "crate"


def test_a_zoner_backs_off_where_a_rushdown_closes_in():
    table = Table(floor=CORRIDOR, ann={"moves": ["ki-blast"], "at": (12, 0), "ap": -2}, bo={"at": (14, 0)})
    table.do("bo", "attack:throw", 1)

    steps = [decide(table.state, "ann", Bot("champion", each)).to or table.ann.at for each in ("zoner", "rushdown")]

    assert [distance(hex, table.bo.at) for hex in steps] == [3, 1]


def test_temperaments_pick_their_own_moves():
    table = Table(ann={"moves": ["ki-blast"], "focus": 3, "punch": 5, "grapple": 3})

    chosen = [picks(table, "ann", Bot("champion", each)) for each in ("zoner", "grappler", "rushdown")]

    assert chosen == ["attack:ki-blast", "attack:throw", "attack:punch"]


@pytest.mark.parametrize("bo", [{}, {"evade": 8}, {"block": 8, "traits": ["body-hardening"]}])
def test_greedy_agrees_with_the_exact_odds(bo):
    table = Table(ann={"moves": ["ki-blast", "power-throw", "justice-fist"]}, bo=bo)
    attacks = odds_of(table.state, engine.choices(table.state, "ann"))
    assert attacks[picks(table, "ann", GREEDY)].dealt.mean == max(each.dealt.mean for each in attacks.values())

    table.do("ann", "attack:kick", 6)
    answers = odds_of(table.state, engine.choices(table.state, "bo"))
    least = min(each.taken.mean for each in answers.values() if each.goal == "defend")
    assert answers[picks(table, "bo", GREEDY)].taken.mean == least


@pytest.mark.parametrize("strength", STRENGTHS)
def test_secrets_change_no_decision(strength):
    def decisions(seed="dojo", roll=1, lurker=None, **bo):
        boss = {"moves": ["intercept-counter"], "health_shown": "none"} | bo
        table = Table(rules={"hidden_totals": True}, ann={"moves": ["justice-fist", "sweep"]}, bo=boss)
        table.state = replace(table.state, setup=replace(table.state.setup, seed=seed))
        if lurker:
            table.apply(gm.Join(entrant=replace(table.state.entrant("bo"), key="cy", hidden=True)))
            table.do("bo", "call:standing")
        on_her_turn = decide(table.state, "ann", Bot(strength), "seed")
        table.do("ann", "end-turn").do("bo", "attack:kick", roll)
        return on_her_turn, decide(table.state, "ann", Bot(strength), "seed")

    plain = decisions()

    assert decisions(health=1, ki=0, destiny=9) == plain
    assert decisions(seed="another", roll=10, lurker=True, orders=Orders(defense="take", own_dice=True)) == plain


def test_a_fighter_who_is_not_asked_gets_no_answer():
    with pytest.raises(Refused, match="not being asked"):
        decide(Table().state, "bo")


def test_an_unknown_kind_of_bot_is_refused():
    with pytest.raises(ValueError, match="no bot of temperament “sleepy”"):
        Bot("champion", "sleepy")
