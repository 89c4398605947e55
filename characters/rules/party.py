"""A fighter's best attack and defence beside the party's. With one d10 a side, a few points decide most exchanges."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median_low

from campaigns.rulebook import MoveEffect

from .move import Move
from .sheet import Sheet

WIDE_GAP = 3


@dataclass(frozen=True, slots=True)
class Best:
    av: int
    move: str  # its name


@dataclass(frozen=True, slots=True)
class BestValues:
    """House rules may leave a fighter with no attack, or no defence."""

    name: str
    attack: Best | None
    defense: Best | None


@dataclass(frozen=True, slots=True)
class Gap:
    what: str  # "attack" or "defence"
    av: int
    usual: int  # the median of the others' best

    @property
    def size(self) -> int:
        return abs(self.av - self.usual)

    @property
    def is_ahead(self) -> bool:
        return self.av > self.usual


def best_values(sheet: Sheet) -> BestValues:
    """The defence is a block or a dodge, since the others each answer only one kind of attack."""
    moves = sheet.moves.values()
    attacks = (hit for move in moves for hit in move.hits)
    defenses = (move for move in moves if move.effect(MoveEffect.BLOCK) or move.effect(MoveEffect.DODGE))
    return BestValues(sheet.name, _best(attacks), _best(defenses))


def _best(moves: Iterable[Move]) -> Best | None:
    return max((Best(move.av.total, move.name) for move in moves if move.av), key=lambda best: best.av, default=None)


def wide_gaps(own: BestValues, others: Sequence[BestValues]) -> list[Gap]:
    """Against the median, so that one outlier in the party neither hides a second nor puts everyone else behind."""
    columns = (
        ("attack", own.attack, [each.attack.av for each in others if each.attack]),
        ("defence", own.defense, [each.defense.av for each in others if each.defense]),
    )
    gaps = (Gap(what, best.av, median_low(theirs)) for what, best, theirs in columns if best and theirs)
    return [gap for gap in gaps if gap.size >= WIDE_GAP]
