"""Brackets on paper, with no database."""

from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.tournaments.rules import LIMITS, Corner, Fight, Plan, WinLoss, draw, prizes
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
    format = draw_(st.sampled_from(["elimination", "relay", "round-robin"]))  # test_formats.py has them all
    size = draw_(st.integers(2, min(LIMITS[format], 7 if format == "round-robin" else 20)))
    if format != "relay":
        return Plan(format, size, draw_(st.sampled_from([1, 3])))
    split = draw_(st.integers(1, size - 1))
    return Plan(format, size, teams=(tuple(range(1, split + 1)), tuple(range(split + 1, size + 1))))


def without(bracket, *seeds):
    return draw(replace(bracket.plan, withdrawn=(*bracket.plan.withdrawn, *seeds)), bracket.fights)


def play_out(plan, dice):
    """With draws, fights called off, and withdrawals by anyone who may. Nothing unsettles a match that was fought."""
    bracket, leaving = draw(plan), dice.choice([0, 0.1, 0.5])
    while True:
        before = [each for each in bracket.matches if each.status in ("won", "drawn")]
        free = [seed for seed in plan.seeds if bracket.can_withdraw(seed)]
        if free and dice.random() < leaving:
            bracket = without(bracket, dice.choice(free))
        elif bracket.is_over:
            return bracket
        else:
            match, luck = dice.choice(ready(bracket)), dice.random()
            winner = dice.choice(match.sides) if luck > 0.2 else None
            bracket = fought(bracket, match, winner, state="called-off" if luck < 0.1 else "over")
        assert not bracket.struck
        assert all(bracket.by_key[each.key] == each for each in before)
        assert not {seed for match in ready(bracket) for seed in match.seeds} & set(bracket.plan.withdrawn)


@given(plans(), st.randoms(use_true_random=True))
def test_every_tournament_ends_with_balanced_records_and_a_champion_if_anyone_is_left(plan, dice):
    bracket = play_out(plan, dice)
    total = sum((bracket.record(seed) for seed in plan.seeds), WinLoss())
    assert total.wins == total.losses == sum(match.status == "won" for match in bracket.matches)
    standing = {seed for seed in plan.seeds if not bracket.is_out(seed)} - set(bracket.plan.withdrawn)
    assert bool(bracket.champions) == bool(standing)
    if plan.format == "elimination":
        assert standing == set(bracket.champions)
        assert sum(match.status != "bye" for match in bracket.matches) == plan.size - 1
    elif plan.format == "relay":
        assert standing <= set(bracket.champions)
    else:
        assert sum(row.points for row in bracket.standings) == sum(each.status != "void" for each in bracket.matches)


@given(plans(), st.randoms(use_true_random=True))
def test_whoever_withdrew_holds_no_title_and_no_walkover_that_they_did_not_fight_on_from(plan, dice):
    bracket = play_out(plan, dice)
    gone = set(bracket.plan.withdrawn)
    assert not set(bracket.champions) & gone
    for match in bracket.matches:
        if match.status == "walkover" and match.winner in gone:
            assert plan.format != "round-robin"
            assert any(later.fights for later in bracket.matches_of(match.winner) if later.round > match.round)
        if match.status == "void":
            assert (match.winner, set(match.seeds) - gone) == (None, set())


def test_when_both_withdraw_nobody_goes_through_and_the_next_opponent_has_a_walkover():
    bracket = without(draw(Plan("elimination", 4)), 1, 4)
    assert [(match.sides, match.status) for match in bracket.matches] == [
        ((1, 4), "void"),
        ((2, 3), "ready"),
        ((None, None), "waiting"),
    ]
    won = fought(bracket, bracket.matches[1], 3)
    assert (won.matches[-1].status, won.champions) == ("walkover", (3,))
    emptied = without(bracket, 2, 3)
    assert (emptied.is_over, emptied.champions) == (True, ())


def test_a_round_robin_match_that_both_withdrew_from_scores_for_neither():
    table = without(draw(Plan("round-robin", 3)), 1, 2).standings
    assert [(row.seed, row.points) for row in table] == [(3, 2), (1, 0), (2, 0)]


def test_a_relay_bout_that_both_withdrew_from_keeps_the_numbers_of_those_after_it():
    bracket = without(draw(Plan("relay", 4, teams=((1, 2), (3, 4)))), 1, 3)
    assert [(match.sides, match.winner) for match in bracket.matches] == [((1, 3), None), ((2, 3), 2), ((2, 4), None)]
    assert fought(bracket, bracket.matches[-1], 4).champions == (4,)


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
