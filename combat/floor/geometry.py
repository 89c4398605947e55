"""Hexes as SVG, in whole numbers. At its natural size a hex is as wide as a fingertip."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from combat.engine import Hex

WIDTH, ROW, TIP = 44, 38, 25  # across a hex, from one row to the next, and from its middle to its top
_OUTLINE = "m0-25l22 12v26l-22 12-22-12v-26z"
_INSET = "m0-21l18 10v22l-18 10-18-10v-22z"


def middle(at: Hex) -> tuple[int, int]:
    column, row = at
    return WIDTH * column + WIDTH // 2 * (1 + row % 2), ROW * row + TIP


def size(columns: int, rows: int) -> tuple[int, int]:
    return WIDTH * columns + WIDTH // 2, ROW * (rows - 1) + 2 * TIP


def point(at: Hex) -> str:
    return "{} {}".format(*middle(at))


def name(at: Hex) -> str:
    """As forms and scripts send it."""
    return f"{at[0]},{at[1]}"


@lru_cache(maxsize=32)
def grid(columns: int, rows: int) -> str:
    return HexArea.of(product(range(columns), range(rows))).outline


def trail(start: Hex, path: Iterable[Hex]) -> str:
    """A line through the hexes entered, or nothing for staying put."""
    steps = "".join(f"L{point(at)}" for at in path)
    return f"M{point(start)}{steps}" if steps else ""


@dataclass(frozen=True)
class HexArea:
    """Any number of hexes, drawn as one path."""

    hexes: tuple[Hex, ...]

    @classmethod
    def of(cls, hexes: Iterable[Hex]) -> "HexArea":
        return cls(tuple(sorted(hexes)))

    def __bool__(self) -> bool:
        return bool(self.hexes)

    @property
    def names(self) -> str:
        return " ".join(map(name, self.hexes))

    @property
    def outline(self) -> str:
        return "".join(f"M{point(at)}{_OUTLINE}" for at in self.hexes)

    @property
    def inset(self) -> str:
        return "".join(f"M{point(at)}{_INSET}" for at in self.hexes)


@dataclass(frozen=True)
class Spot:
    """One hex, for something that is drawn about its middle."""

    at: Hex

    @property
    def name(self) -> str:
        return name(self.at)

    @property
    def point(self) -> str:
        return point(self.at)
