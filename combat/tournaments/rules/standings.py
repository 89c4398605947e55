"""A round robin's table."""

from collections.abc import Sequence
from dataclasses import dataclass

from .matches import Match
from .plan import Plan

TIE_BREAKS = ("head to head", "fight difference", "strength of wins")


@dataclass(frozen=True, slots=True)
class Standing:
    seed: int
    place: int  # shared by those whom nothing parts
    points: float  # 1 for a win or a walkover, and a half for a draw
    difference: int  # fights won less fights lost
    tie_break: str = ""  # the last one that was needed to place them


def _score(match: Match, seed: int) -> float:
    return 0.5 if match.status == "drawn" else float(match.winner == seed)


def standings(plan: Plan, matches: Sequence[Match], pool: Sequence[int] = ()) -> tuple[Standing, ...]:
    """By points, then by each tie-break in turn. Whoever withdrew comes after all who did not."""
    seeds = pool or plan.seeds
    met = {seed: {sum(each.seeds) - seed: each for each in matches if seed in each.sides} for seed in seeds}
    points = {seed: sum(_score(match, seed) for match in met[seed].values()) for seed in met}
    level = {seed: (seed not in plan.withdrawn, points[seed]) for seed in met}
    breaks = {
        seed: (
            sum(_score(match, seed) for rival, match in met[seed].items() if level[rival] == level[seed]),
            sum(match.wins(seed) - match.wins(rival) for rival, match in met[seed].items()),
            sum(_score(match, seed) * points[rival] for rival, match in met[seed].items()),
        )
        for seed in met
    }

    def row(seed: int) -> Standing:
        ahead = sum((level[other], breaks[other]) > (level[seed], breaks[seed]) for other in met)
        tied = [breaks[other] for other in met if level[other] == level[seed] and breaks[other] != breaks[seed]]
        needed = [next(n for n, value in enumerate(other) if value != breaks[seed][n]) for other in tied]
        return Standing(seed, ahead + 1, points[seed], breaks[seed][1], TIE_BREAKS[max(needed)] if needed else "")

    return tuple(sorted(map(row, seeds), key=lambda standing: (standing.place, standing.seed)))
