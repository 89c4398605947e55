"""The distribution of a roll's total, counted in ways."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import comb

from campaigns.rulebook import Sum
from combat.engine.dice import D10, Die, Roll
from combat.engine.frozen import replace

Spread = Mapping[int, int]  # a total, and its number of ways
_NO_BONUS = Sum(0)


def spread(roll: Roll, *, unknown: bool) -> Spread:
    """The totals that the roll may have: its own, or if its dice are unknown those of any dice like them."""
    if not unknown:
        return {roll.total: 1}
    dice = replace(roll, av=_NO_BONUS, dug=0)
    bonus = roll.total - dice.total
    return {bonus + score: ways for score, ways in _scores(replace(dice, dice=()), len(roll.dice)).items()}


def leads(one: Spread, other: Spread) -> Spread:
    """How far the one total is above the other."""
    found: Counter[int] = Counter()
    for total, ways in one.items():
        for rival, rival_ways in other.items():
            found[total - rival] += ways * rival_ways
    return found


@lru_cache(maxsize=64)
def _scores(kind: Roll, dice: int) -> Spread:
    """The ways for this many dice to give each result. `Roll.total` says what a group of equal faces is worth."""
    worth = {
        (face, size): replace(kind, dice=(Die(face),) * size).total
        for face in range(1, D10 + 1)
        for size in range(1, dice + 1)
    }
    scores, below = {}, 0
    for score in sorted(set(worth.values())):
        up_to = _ways_without(dice, {group for group, value in worth.items() if value > score})
        if up_to > below:
            scores[score], below = up_to - below, up_to
    return scores


def _ways_without(dice: int, barred: set[tuple[int, int]]) -> int:
    """The throws in which no (face, number of dice that show it) is barred."""
    ways = [1] + [0] * dice  # by the number of dice that have been given a face
    for face in range(1, D10 + 1):
        ways = [
            sum(ways[used - size] * comb(used, size) for size in range(used + 1) if (face, size) not in barred)
            for used in range(dice + 1)
        ]
    return ways[dice]
