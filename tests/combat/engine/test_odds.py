"""The odds, against what the engine does for every way that the dice can fall."""

from collections import Counter
from dataclasses import fields, replace
from fractions import Fraction

import pytest

from combat import engine
from combat.engine import GM, Action, Fighter, Prop, State, known
from combat.engine import gm_actions as gm
from combat.engine.odds import odds, odds_of, percent
from combat.engine.steps import step
from tests.combat.engine import random_play
from tests.combat.engine.dojo import CORRIDOR, Table

FACES = range(1, 11)
COMBO = {"id": "combo", "ap": 4, "parts": ["punch", "kick"]}
HIDDEN_TOTALS = {"hidden_totals": True}


def action(table, by, id, **more):
    return replace(engine.action_for(table.state, by, id), prompt=None, **more)


def played(state, move, face=None):
    """One step, with every chance to react passed up."""
    state = step(state, replace(move, dice={} if face is None else {"roll": face})).state
    while (asked := engine.prompts(state)) and asked[0].kind in ("react", "recover", "dig", "breakfall"):
        state = step(state, Action(asked[0].fighter, "pass")).state
    return state


def endings(state, defense):
    """Every end of the move under way and its chance, with each hit that is left met by `defense`."""
    asked = engine.prompts(state)[0] if state.exchange else None
    if asked is None:
        yield state, Fraction(1)
        return
    move = Action(asked.fighter, "next-hit") if asked.kind == "next-hit" else Action(asked.fighter, "defend", defense)
    for face in FACES:
        for end, chance in endings(played(state, move, face), defense):
            yield end, chance / 10


def losses(start, ends, key):
    found = Counter()
    for end, chance in ends:
        found[start.fighters[key].health - end.fighters[key].health] += chance
    return dict(found)


def all_throws(state, move, defense):
    return [(end, chance / 10) for face in FACES for end, chance in endings(played(state, move, face), defense)]


@pytest.mark.parametrize(
    ("ann", "bo", "use", "more", "defense"),
    [
        ({}, {}, "punch", {}, "block"),
        ({}, {"evade": 5}, "kick", {"add": ("heavy-strike",)}, "dodge"),
        ({"destiny": 2}, {"traits": ["body-hardening"]}, "punch", {"dig": 2}, "block"),
        ({}, {"moves": ["disengage"]}, "throw", {}, "disengage"),
        ({"moves": ["ki-blast"]}, {"traits": ["aura-hardening"]}, "ki-blast", {}, "dodge"),
        ({"moves": [COMBO]}, {"block": 6, "traits": ["body-hardening"]}, "combo", {}, "block"),
    ],
)
def test_an_attack_against_the_best_free_defence(ann, bo, use, more, defense):
    table = Table(ann=ann, bo=bo)
    attack = action(table, "ann", f"attack:{use}", **more)

    shown = odds(table.state, attack)

    assert shown.dealt.chances == losses(table.state, all_throws(table.state, attack, defense), "bo")
    thrown = [played(table.state, attack, face) for face in FACES]
    met = [step(state, Action("bo", "defend", defense, dice={"roll": face})) for state in thrown for face in FACES]
    assert shown.chance == Fraction(sum(any(event.kind == "hit" for event in each.events) for each in met), 100)


def test_a_punch_in_plain_figures():
    table = Table(bo={"health": 6})

    shown = odds_of(table.state, engine.choices(table.state, "ann"))["attack:punch"]

    assert (shown.goal, shown.percent, shown.against, shown.knock_out) == ("hit", 45, "block", Fraction(45, 100))
    assert (shown.dealt.least, shown.dealt.most, shown.dealt.mean) == (1, 6, 3.25)


def test_extra_strikes_follow_the_first_ones_success_points():
    table = Table(ann={"moves": ["spinning-multi-kick"]})
    table.apply(gm.AddModifier(on="bo", name="Dazed", bars=("defend",)))

    shown = odds(table.state, action(table, "ann", "attack:spinning-multi-kick"))

    # Totals of 9 to 11 earn two more strikes, and higher ones the most that the move allows.
    assert (shown.against, shown.dealt.chances) == ("no defence", {24: Fraction(3, 10), 30: Fraction(7, 10)})


def test_hits_that_cannot_reach_do_not_count():
    combo = {"id": "combo", "ap": 4, "parts": ["ki-blast", "punch"]}
    table = Table(floor=CORRIDOR, ann={"moves": ["ki-blast", combo], "at": (0, 0)}, bo={"at": (8, 0)})

    assert odds(table.state, action(table, "ann", "attack:combo")).dealt.most == 10


def test_an_object_cannot_defend():
    table = Table(objects=(Prop("crate", "Crate", 2, 3),))

    shown = odds(table.state, action(table, "ann", "attack:kick", on="crate"))

    assert (shown.percent, shown.dealt.chances) == (100, {5: 1})


DEFENDER = {
    "moves": ["justice-fist", "intercept-counter", "whirlwind-dodge", COMBO | {"parts": ["dodge", "kick"]}],
    "traits": ["body-hardening"],
}
ANSWERS = [
    ("defend:block", ()),
    ("defend:dodge", ()),
    ("defend:whirlwind-dodge", ()),
    ("defend:intercept-counter", ()),
    ("defend:combo", ()),
    ("counter:justice-fist", ()),
    ("counter:kick", ("heavy-strike",)),
    ("counter:punch", ("partial-counter",)),
]


@pytest.mark.parametrize(("id", "add"), ANSWERS)
def test_an_answer_to_a_known_total(id, add):
    table = Table(ann={"traits": ["body-hardening"]}, bo=DEFENDER).do("bo", "call:standing")
    table.do("ann", "attack:kick", 6)
    answer = action(table, "bo", id, add=add)

    shown, ends = odds(table.state, answer), all_throws(table.state, answer, "block")

    assert shown.taken.chances == losses(table.state, ends, "bo")
    assert shown.dealt.chances == losses(table.state, ends, "ann")
    assert shown.chance == Fraction(sum(table.choice("bo", id, add=add).av.total + face >= 14 for face in FACES), 10)


@pytest.mark.parametrize(("id", "add"), [answer for answer in ANSWERS if answer[0] != "defend:combo"])
def test_an_answer_to_a_hidden_total_is_the_same_whatever_was_rolled(id, add):
    table = Table(rules=HIDDEN_TOTALS, bo=DEFENDER).do("bo", "call:standing")
    rolled = [played(table.state, action(table, "ann", "attack:kick"), face) for face in FACES]
    answer = action(table, "bo", id, add=add)
    ends = [(end, chance / 10) for state in rolled for end, chance in all_throws(state, answer, "block")]

    shown = [odds(state, answer) for state in rolled]

    assert shown == [shown[0]] * 10
    assert shown[0].taken.chances == losses(table.state, ends, "bo")
    assert shown[0].dealt.chances == losses(table.state, ends, "ann")
    assert odds(rolled[0], answer, GM).chance > shown[0].chance > odds(rolled[9], answer, GM).chance


def test_a_counter_with_a_combo_counts_the_hits_that_follow():
    table = Table(bo={"moves": [COMBO]}).do("ann", "attack:kick", 3)
    counter = action(table, "bo", "counter:combo")

    assert odds(table.state, counter).dealt.chances == losses(
        table.state, all_throws(table.state, counter, "block"), "ann"
    )


def test_an_abort_defends_against_the_counter():
    table = Table(bo={"moves": ["justice-fist"]}).do("ann", "attack:punch", 2).do("bo", "counter:justice-fist", 7)
    abort = action(table, "ann", "abort:block")

    shown = odds(table.state, abort)

    assert (shown.goal, shown.percent) == ("defend", 50)
    assert shown.taken.chances == losses(table.state, all_throws(table.state, abort, "block"), "ann")


def test_answers_with_no_die_are_certain():
    table = Table(bo={"moves": ["whirlwind-dodge"], "health": 7}).do("ann", "attack:punch", 1)
    table.do("bo", "defend:whirlwind-dodge", 5).do("ann", "attack:kick", 5)

    shown = odds_of(table.state, engine.choices(table.state, "bo"))

    assert (shown["guard:whirlwind-dodge"].percent, shown["guard:whirlwind-dodge"].taken.most) == (100, 0)
    assert (shown["take"].percent, shown["take"].taken.least, shown["take"].knocked_out) == (0, 7, 1)


def test_digging_deep_names_the_least_destiny_that_turns_the_result():
    table = Table(bo={"destiny": 5}).do("ann", "attack:kick", 9).do("bo", "defend:dodge", 4)

    shown = [odds(table.state, action(table, "bo", "dig", amount=amount)) for amount in (2, 3)]

    assert [(each.turned_by, each.percent, each.taken.most) for each in shown] == [(3, 0, 7), (3, 100, 0)]


def test_an_escape_is_an_opposed_check():
    table = Table(ann={"moves": ["smashing-hold"]}, bo={"grapple": 6}).do("ann", "attack:smashing-hold", 5)
    table.do("bo", "take").do("ann", "end-turn")
    escape = action(table, "bo", "escape:escape")
    struggles = [played(table.state, escape, face) for face in FACES]
    ends = [played(state, Action("ann", "roll"), face) for state in struggles for face in FACES]

    assert odds(table.state, escape).chance == Fraction(sum(not end.fighters["ann"].hold for end in ends), 100)
    assert [odds(state, Action("ann", "roll")).percent for state in struggles[:3]] == [80, 70, 60]


def test_a_super_finesse_check_comes_first():
    table = Table(ann={"moves": ["final-murder"], "traits": ["super-finesse"], "presence": 1, "ap": 6})
    murder = action(table, "ann", "attack:final-murder")
    thrown = [step(table.state, replace(murder, dice={"check": c, "roll": r})).state for c in FACES for r in FACES]
    ends = [(end, chance / 100) for state in thrown for end, chance in endings(state, "dodge")]

    shown = odds(table.state, murder)

    assert shown.dealt.chances == losses(table.state, ends, "bo")
    assert 0 < shown.chance == shown.dealt.at_least(1) < Fraction(45, 100)


def test_odds_tell_nothing_of_a_veiled_foe():
    def shown(**boss):
        table = Table(bo={"health_shown": "none", **boss})
        before = odds(table.state, action(table, "ann", "attack:punch"))
        table.do("ann", "attack:punch", 1).do("bo", "defend:dodge", 10)
        return before, odds(table.state, action(table, "ann", "attack:punch"))

    before, after = shown(health=1)

    assert before is None
    for shown_as, has_odds in (("exact", True), ("bar", False)):
        table = Table(bo={"health_shown": shown_as})
        assert bool(odds(table.state, action(table, "ann", "use:taunt"))) == has_odds
    assert after.knock_out is None
    assert after == shown(health=30, destiny=9)[1]


def test_nobody_gets_odds_for_anothers_choices_or_for_what_is_not_legal():
    table = Table(ann={"ap": -2})

    assert odds(table.state, action(table, "ann", "attack:punch")) is None
    assert odds(table.state, action(table, "ann", "attack:no-such-move")) is None
    assert odds_of(Table().state, engine.choices(Table().state, "ann"), known.player_of("bo")) == {}


def test_only_the_certain_is_a_hundred_per_cent():
    chances = [Fraction(0), Fraction(1, 1000), Fraction(1, 8), Fraction(999, 1000), Fraction(1)]

    assert [percent(chance) for chance in chances] == [0, 1, 13, 99, 100]


def test_every_field_of_a_state_is_declared_open_or_guarded():
    assert {f.name for f in fields(Fighter)} == {*known.OPEN_IN_A_FIGHTER, *known.GUARDED_IN_A_FIGHTER}
    assert {f.name for f in fields(State)} == {*known.OPEN_IN_A_STATE, *known.GUARDED_IN_A_STATE}


@pytest.mark.parametrize("seed", range(4))
def test_while_nothing_is_veiled_the_gm_and_the_player_have_the_same_odds(seed):
    compared = []

    def in_the_open(rng, setup):
        entrants = tuple(replace(each, hidden=False, health_shown="exact") for each in setup.entrants)
        return replace(setup, entrants=entrants, rules=replace(setup.rules, hidden_totals=False))

    def compare(before, action, state, events):
        for prompt in engine.prompts(state) if known.nothing_is_secret(state) else ():
            offered = engine.choices(state, prompt.fighter, add_ons=False)
            compared.append(odds_of(state, offered))
            assert odds_of(state, offered, GM) == compared[-1]

    random_play.fight(seed, roster=6, arrange=in_the_open, check=compare)

    assert any(compared)
