"""Sharing out attribute and technique points so that given moves are good, and none is far ahead of the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import sqrt

from campaigns.rulebook import ATTRIBUTES, Formula, Rulebook
from campaigns.rulebook.formula import BEST, PROFICIENCIES
from campaigns.rulebook.schema import Level

_LIKING = 0.8  # the worth of a first rank that no goal asks for, beside a goal missed by one


@dataclass(frozen=True, slots=True)
class Goal:
    """A formula, what it should come to, and how much it matters if it is under or over."""

    formula: Formula
    value: float
    under: float = 0
    over: float = 0


class RankPlanner:
    def __init__(self, rulebook: Rulebook, goals: Sequence[Goal], likes: Sequence[str]) -> None:
        self.proficiencies = [rulebook.derived[name] for name in PROFICIENCIES]
        self.goals = goals
        self.likes = likes

    def plan(self, level: Level, techniques: Sequence[str]) -> dict[str, int]:
        """Each point in turn goes where it helps most. Then points change places, where rounding has wasted them."""
        ranks = dict.fromkeys(ATTRIBUTES, 1) | dict.fromkeys(techniques, 0)
        pools = ((ATTRIBUTES, level.attribute_points - len(ATTRIBUTES)), (techniques, level.technique_points))
        for point in range(max(points for _, points in pools)):
            for names, points in pools:
                raised = [ranks | {name: ranks[name] + 1} for name in names if ranks[name] < level.rank_cap]
                if point < points and raised:
                    ranks = max(raised, key=lambda each: self.score(each, rounded=False))
        while True:
            swaps = (
                ranks | {up: ranks[up] + 1, down: ranks[down] - 1}
                for names, least in ((ATTRIBUTES, 1), (techniques, 0))
                for up, down in permutations(names, 2)
                if ranks[up] < level.rank_cap and ranks[down] > least
            )
            best = max((ranks, *swaps), key=self.score)
            if best is ranks:
                return ranks
            ranks = best

    def score(self, ranks: Mapping[str, int], *, rounded: bool = True) -> float:
        """Higher is better. A wide miss counts for more than several narrow ones, so no goal is given up."""
        values: dict[str, float] = dict(ranks)
        for derived in self.proficiencies:
            exact = _total(derived.formula, values) / derived.divisor
            values[derived.id] = exact // 1 if rounded else exact
        values[BEST] = max(values["finesse"], values["force"])
        score = sum(sqrt(rank) * (_LIKING if name in self.likes else _LIKING / 4) for name, rank in ranks.items())
        for goal in self.goals:
            short = goal.value - _total(goal.formula, values)
            score -= short**2 * (goal.under if short > 0 else goal.over)
        return score


def _total(formula: Formula, values: Mapping[str, float]) -> float:
    """Unlike `Formula.evaluate`, this keeps fractions, so that each rank shows its worth."""
    return sum((values.get(term.name, 0) if term.name else 1) * term.times / term.over for term in formula.terms)
