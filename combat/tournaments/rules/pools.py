"""Round robins: one of the whole field, or pools whose best two go on to a knock-out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from .bracket import Bracket
from .knock_out import tree
from .matches import Feeder, Match, settle
from .plan import Fight, Plan
from .standings import standings

SMALLEST_POOL = 3


def pairings(seeds: Sequence[int]) -> list[list[tuple[int, int]]]:
    """The circle method, turned so that the first two seeds meet in the last round. With an odd field one sits out."""
    circle = [*seeds, *[0] * (len(seeds) % 2)]
    rounds = []
    for _ in range(1, len(circle)):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        rounds.append(sorted((min(pair), max(pair)) for pair in facing if all(pair)))
        circle.insert(1, circle.pop())
    return rounds


def all_play_all(groups: Sequence[Sequence[int]], plan: Plan, fights: tuple[Fight, ...]) -> list[Match]:
    plan = replace(plan, format="round-robin")
    return [
        settle(Match(round, place, sides), plan, fights, draws_stand=plan.best_of == 1)
        for round, by_group in enumerate(zip_longest(*map(pairings, groups), fillvalue=()), 1)
        for place, sides in enumerate((pair for pairs in by_group for pair in pairs), 1)
    ]


def pools_of(size: int) -> list[list[int]]:
    """1, 2, 4 or 8 pools. Seeds are dealt out there and back, so that the pools are evenly matched."""
    count = 1 << max(0, (size // SMALLEST_POOL).bit_length() - 1)
    dealing = [*range(count), *reversed(range(count))]
    return [[seed for seed in range(1, size + 1) if dealing[(seed - 1) % (2 * count)] == n] for n in range(count)]


def pool_rounds(size: int) -> int:
    return max(len(pairings(pool)) for pool in pools_of(size))


def pool_name(index: int) -> str:
    return f"Pool {'ABCDEFGH'[index]}"


def pools(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    """A withdrawal lets the next in the pool move up, unless that would undo a fight of the knock-out."""
    drawn = []
    for counted in range(len(plan.withdrawn), -1, -1):
        bracket = _with_withdrawals(plan, fights, plan.withdrawn[:counted])
        if not bracket.struck:
            return bracket
        drawn.append(bracket)
    return min(drawn, key=lambda bracket: len(bracket.struck))


def _with_withdrawals(plan: Plan, fights: tuple[Fight, ...], from_the_pools: tuple[int, ...]) -> Bracket:
    groups, early = pools_of(plan.size), replace(plan, withdrawn=from_the_pools)
    matches = all_play_all(groups, early, fights)
    tables = tuple(standings(early, matches, group) for group in groups)
    is_decided, round = all(match.is_settled for match in matches), matches[-1].round + 1
    opening = []
    # A pool's two are in opposite halves, so they can meet again only in the final.
    for place, pool in enumerate([*range(0, len(groups), 2), *range(1, len(groups), 2)], 1):
        other = (pool ^ 1) % len(groups)
        feeders = (Feeder(pool_name(pool), "winner"), Feeder(pool_name(other), "runner-up"))
        match = Match(round, place, (None, None), feeders=feeders)
        sides = (tables[pool][0].seed, tables[other][1].seed)
        opening.append(settle(replace(match, sides=sides), plan, fights) if is_decided else match)
    matches += tree(opening, plan, fights)
    return Bracket(plan, fights, tuple(matches), champions=plan.still_in([matches[-1].winner]), pools=tables)
