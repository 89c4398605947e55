"""Brackets on paper, with no database."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.tournaments.rules import LIMITS, Corner, Fight, Plan, Record, draw, prizes
from combat.tournaments.rules.wording import consequences, match_name

NAMES = dict(enumerate("ABCDEFGH", 1))


def fought(bracket, match, winner, **facts):
    own = {fact: facts.pop(fact) for fact in ("unhurt", "halved") if fact in facts}
    corners = tuple(Corner(seed=seed, **(own if seed == winner else {})) for seed in match.sides)
    fight = Fight(id=len(bracket.fights) + 1, match=match.key, corners=corners, winner=winner, **facts)
    return draw(bracket.plan, (*bracket.fights, fight))


def ready(bracket):
    return [match for match in bracket.matches if match.status == "ready"]


def played(plan, *winners):
    bracket = draw(plan)
    for winner in winners:
        bracket = fought(bracket, ready(bracket)[0], winner)
    return bracket


def league(size, results, best_of=1):
    """`results` gives the winner of each fight, by pair."""
    bracket = draw(Plan("round-robin", size, best_of))
    for match in bracket.matches:
        for winner in results[match.sides]:
            bracket = fought(bracket, match, winner)
    return bracket


@st.composite
def plans(draw_):
    format = draw_(st.sampled_from(sorted(LIMITS)))
    size = draw_(st.integers(2, min(LIMITS[format], 7 if format == "round-robin" else 20)))
    if format != "relay":
        return Plan(format, size, draw_(st.sampled_from([1, 3])))
    split = draw_(st.integers(1, size - 1))
    return Plan(format, size, teams=(tuple(range(1, split + 1)), tuple(range(split + 1, size + 1))))


def play_out(plan, dice):
    """With draws, fights called off and withdrawals. Nothing that happens unsettles what went before."""
    bracket = draw(plan)
    while not bracket.champions:
        match, luck = dice.choice(ready(bracket)), dice.random()
        before = [each for each in bracket.matches if each.is_settled]
        if luck < 0.1:
            plan = replace(plan, withdrawn=(*plan.withdrawn, dice.choice(match.sides)))
            bracket = draw(plan, bracket.fights)
        elif luck < 0.3:
            bracket = fought(bracket, match, None, state="over" if luck < 0.2 else "called-off")
        else:
            bracket = fought(bracket, match, dice.choice(match.sides))
        assert not bracket.struck
        assert all(bracket.by_key[each.key] == each for each in before)
    return bracket


@given(plans(), st.randoms(use_true_random=True))
def test_every_tournament_ends_with_a_champion_and_balanced_records(plan, dice):
    bracket = play_out(plan, dice)
    assert all(match.is_settled for match in bracket.matches)
    total = sum((bracket.record(seed) for seed in plan.seeds), Record())
    assert total.wins == total.losses == sum(match.status == "won" for match in bracket.matches)
    standing = {seed for seed in plan.seeds if not bracket.is_out(seed)}
    if plan.format == "elimination":
        assert standing == set(bracket.champions)
        assert sum(match.status != "bye" for match in bracket.matches) == plan.size - 1
    elif plan.format == "relay":
        assert standing
        assert standing <= set(bracket.champions)
    else:
        assert sum(row.points for row in bracket.standings) == len(bracket.matches)
        assert not set(bracket.champions) & set(bracket.plan.withdrawn)


@given(plans(), st.randoms(use_true_random=True))
def test_a_correction_leaves_earlier_rounds_alone_and_a_bracket_that_fits(plan, dice):
    before = play_out(plan, dice)
    for wrong in [fight for fight in before.fights if fight.winner][:3]:
        right = wrong.model_copy(update={"winner": sum(wrong.seeds) - wrong.winner})
        after = draw(before.plan, [right if fight is wrong else fight for fight in before.fights])
        round = before.by_key[wrong.match].round
        assert all(fight.id > wrong.id for fight in after.struck)
        assert all(after.by_key[m.key] == m for m in before.matches if m.round <= round and m.key != wrong.match)
        cleaned = draw(after.plan, [fight for fight in after.fights if fight not in after.struck])
        assert (cleaned.matches, cleaned.struck) == (after.matches, [])
        said = list(consequences(before, after, {seed: f"No. {seed}" for seed in plan.seeds}))
        assert sum("struck out" in line for line in said) == sum(each.state == "over" for each in after.struck)


@pytest.mark.parametrize("size", range(2, LIMITS["elimination"] + 1))
def test_the_best_seeds_get_the_byes_and_meet_last(size):
    bracket = draw(Plan("elimination", size))
    byes = sorted(match.winner for match in bracket.matches if match.status == "bye")
    assert byes == list(range(1, 2 * len(bracket.rounds[0]) - size + 1))
    while ready(bracket):
        bracket = fought(bracket, ready(bracket)[0], min(ready(bracket)[0].sides))
    for matches in bracket.rounds:
        assert sorted(match.winner for match in matches) == list(range(1, len(matches) + 1))


@pytest.mark.parametrize("size", range(2, LIMITS["round-robin"] + 1))
def test_in_a_round_robin_all_meet_once_and_nobody_twice_in_a_round(size):
    bracket = draw(Plan("round-robin", size))
    assert sorted(match.sides for match in bracket.matches) == list(combinations(range(1, size + 1), 2))
    for matches in bracket.rounds:
        assert len({seed for match in matches for seed in match.sides}) == size - size % 2
    assert bracket.rounds[-1][0].sides == (1, 2)


def test_five_fighters():
    bracket = draw(Plan("elimination", 5))
    assert [(match_name(bracket.plan, match), match.sides) for match in ready(bracket)] == [
        ("Quarter-final 2", (4, 5)),
        ("Semi-final 2", (2, 3)),
    ]
    bracket = played(bracket.plan, 5, 5, 3, 5)
    assert (bracket.champions, str(bracket.record(5)), str(bracket.record(1))) == ((5,), "3–0", "0–1")


def test_best_of_three_takes_two_wins_and_a_draw_is_nobodys():
    plan = Plan("elimination", 2, best_of=3)
    assert not played(plan, 1, None, 2).champions
    assert played(plan, 1, None, 2, 2).champions == (2,)


def test_ties_are_broken_head_to_head_then_by_fight_difference():
    table = league(4, {(1, 2): [2], (1, 3): [1], (1, 4): [1], (2, 3): [2], (2, 4): [4], (3, 4): [3]}).standings
    assert [(row.seed, row.points, row.tie_break) for row in table[:2]] == [(n, 2, "head to head") for n in (2, 1)]
    table = league(3, {(1, 2): [1, 2, 1], (2, 3): [2, 2], (1, 3): [3, 1, 3]}, best_of=3).standings
    assert [(row.seed, row.difference, row.tie_break) for row in table] == [
        (seed, difference, "fight difference") for seed, difference in ((2, 1), (1, 0), (3, -1))
    ]


def test_the_last_tie_break_is_whom_they_beat():
    results = {(1, 2): [None], (1, 3): [3], (1, 4): [1], (2, 3): [2], (2, 4): [4], (3, 4): [3]}
    table = league(4, results).standings
    assert [(row.seed, row.points) for row in table] == [(3, 2), (2, 1.5), (1, 1.5), (4, 1)]
    assert table[1].tie_break == "strength of wins"


def test_those_whom_nothing_parts_share_the_title():
    assert league(3, {(1, 2): [1], (2, 3): [2], (1, 3): [3]}).champions == (1, 2, 3)


def test_a_relays_winner_stays_on_and_a_draw_puts_both_out_unless_they_are_the_last():
    bracket = played(Plan("relay", 5, teams=((1, 2), (3, 4, 5))), 1, None, None, 2)
    assert [(match.sides, match.status) for match in bracket.matches] == [
        ((1, 3), "won"),
        ((1, 4), "drawn"),
        ((2, 5), "won"),
    ]
    assert bracket.champions == (1, 2)


def test_a_correction_says_what_it_does():
    before = played(Plan("elimination", 4), 1, 2, 1)
    after = draw(before.plan, [before.fights[0].model_copy(update={"winner": 4}), *before.fights[1:]])
    assert list(consequences(before, after, NAMES)) == [
        "Final: D replaces A.",
        "Final: “A beat B” is struck out.",
        "The title is taken back from A, and the tournament goes on.",
    ]


@pytest.mark.parametrize(
    ("fights", "earned"),
    [
        ([(1, {})], {1: ("match-win",)}),
        ([(1, {"halved": True})], {1: ("match-win",), 2: ("match-close-loss",)}),
        ([(1, {"unhurt": True, "by_super": True})], {1: ("match-perfect-win", "match-super-finish")}),
        ([(1, {"unhurt": True, "by_super": True}), (1, {})], {1: ("match-win",)}),
        ([(1, {"unhurt": True}), (2, {}), (1, {"unhurt": True})], {1: ("match-win",), 2: ("match-close-loss",)}),
    ],
)
def test_a_match_pays_once(fights, earned):
    bracket = draw(Plan("elimination", 2, best_of=3 if len(fights) > 1 else 1))
    for winner, facts in fights:
        assert not prizes(bracket.matches[0])
        bracket = fought(bracket, bracket.matches[0], winner, **facts)
    assert {prize.seed: prize.numbers for prize in prizes(bracket.matches[0])} == earned
