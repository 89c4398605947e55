"""A measured figure beside its floor and its target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str
    target: float | None = None
    floor: float | None = None

    @property
    def misses(self) -> bool:
        return self.target is not None and self.value > self.target

    def row(self) -> str:
        cells = [self.shown(each) for each in (self.value, self.floor, self.target)]
        return f"| {self.work} | {cells[0]}{' (missed)' if self.misses else ''} | {cells[1]} | {cells[2]} |"

    def shown(self, value: float | None) -> str:
        return "" if value is None else f"{value:.{3 if value < 1000 else 6}g} {self.unit}".strip()


HEADING = "| work | measured | floor | target |\n|---|---|---|---|"


def milliseconds(seconds: Sequence[float], percentile: int = 95) -> float:
    return 1000 * sorted(seconds)[math.ceil(len(seconds) * percentile / 100) - 1]
