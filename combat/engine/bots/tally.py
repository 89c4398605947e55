"""What came of simulated fights."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Self

MoveOf = tuple[str, str]  # a fighter's key, and the name of one of their moves
Z_95 = 1.959964


@dataclass(frozen=True)
class Result:
    winner: str | None  # a side; None is a draw
    rounds: int
    fallen: tuple[str, ...]
    health: Mapping[str, int]  # what each has left
    damage: Mapping[MoveOf, int]  # chip damage too, and a combo's hits under the combo's name
    uses: Mapping[MoveOf, int]  # as an attack or a counter


@dataclass
class Tally:
    fights: int = 0
    draws: int = 0
    wins: Counter[str] = field(default_factory=Counter)  # by side
    rounds: Counter[int] = field(default_factory=Counter)  # how many fights lasted each number
    falls: Counter[str] = field(default_factory=Counter)  # by fighter
    damage: Counter[MoveOf] = field(default_factory=Counter)
    uses: Counter[MoveOf] = field(default_factory=Counter)

    @classmethod
    def of(cls, results: Iterable[Result]) -> Self:
        tally = cls()
        for result in results:
            tally.fights += 1
            if result.winner is None:
                tally.draws += 1
            else:
                tally.wins[result.winner] += 1
            tally.rounds[result.rounds] += 1
            tally.falls.update(result.fallen)
            tally.damage.update(result.damage)
            tally.uses.update(result.uses)
        return tally

    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / max(1, self.fights)


def wilson(wins: int, fights: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a win rate."""
    if not fights:
        return 0.0, 1.0
    rate, pull = wins / fights, Z_95**2 / fights
    middle = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, middle - reach), min(1.0, middle + reach)
