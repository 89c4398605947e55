"""Whole fights between bots."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from combat import engine
from combat.engine import Floor, Orders, Refused
from combat.engine import gm_actions as gm
from combat.engine.bots import BASELINES, MOST_ROUNDS, STRENGTHS, TEMPERAMENTS, Bot, Tally, decide, simulate, wilson
from combat.engine.odds import odds, odds_of
from tests.combat.engine.dojo import RULEBOOK, Table, setup
from tests.combat.engine.random_play import THUGS, random_direction, random_setup

COMBO = {"id": "combo", "name": "Three Bells", "ap": 4, "parts": ["punch", "punch", "kick"]}
BRAWLER = {"moves": ["justice-fist", "ki-blast", COMBO], "ap": 0}
ROSTER = 12


@pytest.mark.parametrize("number", range(12))
def test_bots_take_only_what_they_are_offered_whatever_the_gm_does(number):
    rng = Random(number)
    state, _ = engine.start(random_setup(rng, ROSTER))
    kinds = {}
    for _ in range(60):
        if not (asked := engine.prompts(state)):
            break
        key = asked[0].fighter
        bot = kinds.setdefault(key, Bot(rng.choice([*STRENGTHS, *BASELINES]), rng.choice(list(TEMPERAMENTS))))
        action = decide(state, key, bot, "seed")
        offered = [choice for choice in engine.choices(state, key, add_ons=False) if choice.action.do == action.do]
        assert action.use in [choice.action.use for choice in offered]
        for found in odds_of(state, offered[:2]).values():
            assert sum(found.dealt.chances.values()) == sum(found.taken.chances.values()) == 1
        state, _ = engine.apply(state, action)
        if rng.random() < 0.05:
            try:
                state, _ = engine.apply(state, random_direction(rng, state, ROSTER))
            except Refused:
                continue


def test_a_fight_depends_only_on_the_seed_and_its_number():
    duel = setup(ann=BRAWLER, bo=BRAWLER)
    bots = {"ann": Bot("champion")}
    sent = pickle.dumps((duel, bots))

    whole = simulate(duel, bots, "7", range(12), swap=True)

    alone = [simulate(*pickle.loads(sent), "7", [number], swap=True)[0] for number in (11, 4)]
    assert pickle.loads(pickle.dumps(alone)) == [whole[11], whole[4]]
    assert Tally.of(whole[:5]) + Tally.of(whole[5:]) == Tally.of(whole)
    assert simulate(duel, bots, "8", range(12), swap=True) != whole


def test_a_result_says_who_fell_and_to_what():
    duel = setup(ann={"moves": [COMBO], "punch": 20, "kick": 20, "ap": 1}, bo={"health": 15, "ap": -9})

    (result,) = simulate(duel, {"ann": Bot("champion")}, "1", [0])

    assert (result.winner, result.rounds, result.fallen) == ("ann", 1, ("bo",))
    assert (result.damage, result.uses) == ({("ann", "Three Bells"): 19}, {("ann", "Three Bells"): 1})


def test_a_party_fights_a_hidden_squad_on_a_map():
    rules = setup().rules
    thugs = THUGS.entrant("thugs", rules, players=2, hidden=True, at=(14, 4))
    brawl = setup(floor=Floor(15, 5), ann=BRAWLER | {"side": "us"}, bo=BRAWLER | {"side": "us"}, thugs=thugs)

    tally = Tally.of(simulate(brawl, {}, "1", range(6)))

    assert tally.wins["us"] == tally.falls["thugs"] == 6
    assert tally.damage["thugs", "Pipe"] > 0


def test_sixty_rounds_are_a_draw():
    apart = setup(floor=Floor(3, 1, frozenset({(1, 0)})), ann={"at": (0, 0)}, bo={"at": (2, 0)})

    tally = Tally.of(simulate(apart, {}, "1", [0]))

    assert (tally.draws, tally.mean_rounds) == (1, MOST_ROUNDS)


def test_the_champion_beats_both_baselines():
    mirror = setup(ann=BRAWLER, bo=BRAWLER)

    def wins(rival):
        return Tally.of(simulate(mirror, {"ann": Bot("champion"), "bo": Bot(rival)}, "1", range(40), swap=True)).wins

    assert wins("random")["ann"] >= 35
    assert wins("greedy")["ann"] >= 24


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(0, 0) == (0, 1)


def test_bots_take_a_modules_advice_and_the_odds_count_its_dice():
    table = Table(rulebook=RULEBOOK.with_modules(["drama-dice"]), ann=BRAWLER, bo=BRAWLER)
    table.apply(gm.SetGauge(on="ann", gauge="drama", to=4)).apply(gm.SetValue(on="ann", value="ap", to=6))
    (spend,) = table.choice("ann", "attack:punch").spends
    punch = table.choice("ann", "attack:punch", spend={spend.id: 1}).action
    throws = [{"roll": one, "roll-2": other} for one in range(1, 11) for other in range(1, 11)]
    totals = [engine.apply(table.state, replace(punch, dice=dice))[0].exchange.attack.roll.total for dice in throws]

    assert odds(table.state, punch).chance * 1000 == sum(total > 9 + face for total in totals for face in range(1, 11))
    assert decide(table.state, "ann").spend
    assert Tally.of(simulate(table.state.setup, {"bo": Bot("random")}, "1", range(3))).wins["ann"] == 3


def test_a_simulated_fight_is_the_one_that_the_bots_would_play_at_the_table():
    orders = {"orders": Orders(roll_initiative=True), "destiny": 2}
    duel, bot = setup(floor=Floor(9, 5), ann=BRAWLER | orders, bo=BRAWLER | orders), Bot("champion")

    for number, result in enumerate(simulate(duel, {"ann": bot, "bo": bot}, "3", range(5))):
        state, events = engine.start(replace(duel, seed=f"3/{number}"))
        while not state.over:
            state, more = engine.apply(state, decide(state, engine.prompts(state)[0].fighter, bot))
            events += more
        harm = sum(event.data["damage"] for event in events if event.kind in ("hit", "blocked", "grazed"))
        assert (result.winner, result.rounds, sum(result.damage.values())) == (state.winner, state.round, harm)
