"""Every format, for fighters and for teams, at every size, on paper."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from combat.tournaments.rules import LIMITS, Corner, Fight, Plan, TeamMember, draw, prizes
from combat.tournaments.rules.pools import pools_of
from combat.tournaments.rules.teams import benches
from combat.tournaments.rules.wording import awaited, consequences, match_name
from tests.combat.tournaments.test_rules import fought, played, ready, without

SIZES = range(2, 33)


def plan_for(format, size, dice):
    if format == "relay":
        split = dice.randrange(1, size)
        return Plan(format, size, teams=(tuple(range(1, split + 1)), tuple(range(split + 1, size + 1))))
    if dice.random() < 0.5:
        return Plan(format, size, dice.choice([1, 1, 3]))
    rosters = tuple(tuple(range(10 * seed, 10 * seed + dice.choice([1, 2, 3]))) for seed in range(1, size + 1))
    return Plan(format, size, rosters=rosters)


def corner(seed, number, **facts):
    return Corner(seed=seed, members=(TeamMember(number=number, key=str(number)),), last_in=number, **facts)


def next_fight(bracket, match, winner, id, **facts):
    corners = tuple(Corner(seed=seed) for seed in match.seeds)
    if bracket.plan.rosters:
        teams = benches(bracket.plan, match.seeds, match.counted)
        corners = tuple(corner(seed, team.next_up(())) for seed, team in zip(match.seeds, teams, strict=True))
    return Fight(id=id, match=match.key, corners=corners, winner=winner, **facts)


def play_out(bracket, dice, leaving):
    """A few matches at a time, with draws, fights called off and withdrawals. What was fought stays as it was."""
    while not bracket.is_over:
        before = [each for each in bracket.matches if each.status in ("won", "drawn")]
        if dice.random() < leaving:
            bracket = without(bracket, dice.choice([s for s in bracket.plan.seeds if bracket.can_withdraw(s)]))
        else:
            fights = list(bracket.fights)
            for match in dice.sample(ready(bracket), dice.randint(1, len(ready(bracket)))):
                luck, id = dice.random(), fights[-1].id + 1 if fights else 1
                winner = dice.choice(match.sides) if luck > 0.1 else None
                fights.append(next_fight(bracket, match, winner, id, state="called-off" if luck < 0.03 else "over"))
            bracket = draw(bracket.plan, fights)
        assert not bracket.struck
        assert all(bracket.by_key[each.key] == each for each in before)
        assert not {seed for match in ready(bracket) for seed in match.seeds} & set(bracket.plan.withdrawn)
    return bracket


def assert_finished_soundly(bracket):
    plan = bracket.plan
    standing = {seed for seed in plan.seeds if not bracket.is_out(seed)} - set(plan.withdrawn)
    assert bool(bracket.champions) == bool(standing)
    assert not set(bracket.champions) & set(plan.withdrawn)
    if plan.format in ("elimination", "double", "pools"):
        assert set(bracket.champions) == standing
        assert len(standing) <= 1
    for matches in bracket.rounds:
        assert max(Counter(seed for match in matches for seed in match.seeds).values(), default=0) <= 1
    assert len({match_name(plan, match) for match in bracket.matches}) == len(bracket.matches)
    for match in bracket.matches:
        assert bool(prizes(match)) == (match.status == "won")
        if plan.rosters and match.status == "won":
            left = [bool(team.left) for team in benches(plan, match.seeds, match.counted)]
            assert left == [seed == match.winner for seed in match.seeds]


@pytest.mark.slow
@pytest.mark.parametrize("format", sorted(LIMITS))
def test_every_size_ends_soundly_through_withdrawals_and_a_correction(format):
    for size in range(2, LIMITS[format] + 1):
        dice = Random(f"{format} {size}")
        plan = plan_for(format, size, dice)
        before = play_out(draw(plan), dice, leaving=dice.choice([0, 0.1, 0.4]))
        assert_finished_soundly(before)
        if not (won := [fight for fight in before.fights if fight.winner]):
            continue
        wrong = dice.choice(won)
        right = wrong.model_copy(update={"winner": sum(wrong.seeds) - wrong.winner})
        after = draw(before.plan, [right if fight is wrong else fight for fight in before.fights])
        assert all(fight.id > wrong.id for fight in after.struck)
        earlier = [each for each in before.matches if each.status == "won" and each.fights[-1].id < wrong.id]
        assert all(after.by_key[each.key] == each for each in earlier)
        said = list(consequences(before, after, {seed: f"No. {seed}" for seed in plan.seeds}))
        assert sum("struck out" in line for line in said) == sum(each.state == "over" for each in after.struck)
        cleaned = draw(after.plan, [fight for fight in after.fights if fight not in after.struck])
        assert (cleaned.matches, cleaned.struck) == (after.matches, [])
        assert_finished_soundly(play_out(cleaned, dice, leaving=0.05))


def by_seeding(plan):
    bracket = draw(plan)
    while matches := ready(bracket):
        fights = [next_fight(bracket, each, min(each.seeds), len(bracket.fights) + n) for n, each in enumerate(matches)]
        bracket = draw(plan, [*bracket.fights, *fights])
    return bracket


@pytest.mark.parametrize("size", SIZES)
def test_in_double_elimination_all_but_the_champion_lose_twice(size):
    bracket = by_seeding(Plan("double", size))
    assert [bracket.record(seed).losses for seed in bracket.plan.seeds] == [0, *[2] * (size - 1)]
    assert bracket.matches[-1].sides == (1, 2)


def test_the_grand_final_is_reset_only_if_the_losers_side_wins_it():
    plan = Plan("double", 4)
    assert played(plan, 1, 2, 3, 1, 2, 1).champions == (1,)
    reset = played(plan, 1, 2, 3, 1, 2, 2)
    assert [match_name(plan, match) for match in reset.matches[2:]] == [
        *("Losers’ round 1, match 1", "Winners’ final", "Losers’ final", "Grand final", "Grand final reset")
    ]
    assert (reset.champions, reset.is_out(1)) == ((), False)
    assert fought(reset, reset.matches[-1], 1).champions == (1,)
    assert without(played(plan, 1, 2, 3, 1, 2), 1).champions == (2,)


def test_a_place_behind_a_bye_says_whom_it_really_waits_for():
    bracket = draw(Plan("double", 3))
    assert [awaited(bracket, feeder) for feeder in bracket.by_key["4-1"].feeders] == [
        "Loser of winners’ round 1, match 2",
        "Loser of winners’ final",
    ]


@pytest.mark.parametrize("size", SIZES)
def test_pools_are_even_and_their_best_two_meet_again_only_in_the_final(size):
    groups, bracket = pools_of(size), by_seeding(Plan("pools", size))
    assert sorted(seed for group in groups for seed in group) == list(bracket.plan.seeds)
    assert max(map(len, groups)) - min(map(len, groups)) <= 1
    knock_out = [match for match in bracket.matches if match.feeders]
    assert {seed for match in knock_out for seed in match.seeds} == {seed for group in groups for seed in group[:2]}
    assert not any(set(match.seeds) <= set(group) for match in knock_out[:-1] for group in groups)
    assert bracket.champions == (1,)


def test_the_next_in_a_pool_moves_up_unless_that_would_undo_a_fight():
    whole = by_seeding(Plan("pools", 6))
    pools_only = draw(whole.plan, whole.fights[:6])
    assert [match.sides for match in ready(pools_only)] == [(1, 3), (2, 4)]
    assert [match.sides for match in ready(without(pools_only, 1))] == [(4, 3), (2, 5)]
    late = without(fought(pools_only, ready(pools_only)[1], 4), 1)
    assert [match.sides for match in ready(late)] == [(3, 4)]


def test_a_relay_between_teams():
    plan = Plan("elimination", 2, rosters=((1, 2), (3, 4)))

    def bout(id, first, second, winner, health=None):
        return Fight(id=id, match="1-1", corners=(corner(1, first, health=health), corner(2, second)), winner=winner)

    fights = [bout(1, 2, 3, 1, health=7), bout(2, 2, 4, 2), bout(3, 1, 4, None), bout(4, 1, 4, 1)]
    ours, theirs = benches(plan, (1, 2), fights[:1])
    assert (ours.next_up([1, 2]), ours.pools[2], theirs.left) == (2, (7, None), [4])
    assert [draw(plan, fights[:n]).champions for n in (2, 3, 4)] == [(), (), (1,)]
    assert draw(replace(plan, format="round-robin"), fights[:3]).matches[0].status == "drawn"
    assert draw(plan, [bout(1, 2, 3, 2), *fights[1:]]).struck == fights[1:]
