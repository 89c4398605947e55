"""Charts as numbers for SVG. Pure.

    {% include "components/charts/lines.html" with chart=chart only %}      a `LineChart`
    {% include "components/charts/bars.html" with chart=chart only %}       a `BarChart`

Both need css/charts.css. Every position is a percentage of the plot, so a chart fills any box and its text stays the
size of text.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

INKS = 6  # colours in charts.css; further lines repeat them with dashes
DASHES = 3


@dataclass(frozen=True, slots=True)
class Tick:
    at: float  # in percent
    label: str


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def fitting(cls, values: Iterable[float], *, steps: int = 4) -> "Scale":
        """From 0 to a round number that holds them all."""
        most = max(values, default=0)
        step = _round_step(most / steps) if most > 0 else 1
        return cls(0, step * max(1, ceil(most / step)))

    def __call__(self, value: float) -> float:
        """Where the value falls, from 0 to 100."""
        span = self.high - self.low
        return round(100 * min(max((value - self.low) / span, 0), 1), 2) if span > 0 else 0

    def ticks(self, *, steps: int = 4, unit: str = "") -> list[Tick]:
        step = _round_step((self.high - self.low) / steps)
        values = (n * step for n in range(ceil(self.low / step), floor(self.high / step + 1e-9) + 1))
        return [Tick(self(value), f"{value:g}{unit}") for value in values]


def _round_step(least: float) -> float:
    magnitude = 10.0 ** floor(log10(least)) if least > 0 else 1.0
    return next(size * magnitude for size in (1, 2, 2.5, 5, 10) if size * magnitude >= least)


def thinned(ticks: Sequence[Tick], *, gap: float) -> list[Tick]:
    """Without those that come within `gap` percent of the one before."""
    kept: list[Tick] = []
    for tick in ticks:
        if not kept or tick.at - kept[-1].at >= gap:
            kept.append(tick)
    return kept


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[tuple[float, float | None]]  # None breaks the line


@dataclass(frozen=True, slots=True)
class ChartLine:
    label: str
    path: str
    ink: int
    dash: int


@dataclass(frozen=True)
class LineChart:
    title: str  # what a screen reader says in its place
    series: Sequence[Series]
    x: Scale
    y: Scale
    x_ticks: Sequence[Tick] = ()
    y_ticks: Sequence[Tick] = ()
    marks: Sequence[Tick] = ()  # flags along the top
    cursor: float | None = None  # a value of x

    @property
    def lines(self) -> list[ChartLine]:
        return [
            ChartLine(each.label, self._path(each), n % INKS, n // INKS % DASHES) for n, each in enumerate(self.series)
        ]

    @property
    def levels(self) -> list[Tick]:
        """The y ticks, measured from the top as SVG does."""
        return [Tick(round(100 - tick.at, 2), tick.label) for tick in self.y_ticks]

    @property
    def cursor_at(self) -> float | None:
        return None if self.cursor is None else self.x(self.cursor)

    def _path(self, series: Series) -> str:
        """Points in the middle of a level stretch are left out."""
        heights, moves = [None, *(y for _, y in series.points), None], []
        for (x, y), before, after in zip(series.points, heights, heights[2:], strict=False):
            if y is not None and not before == y == after:
                moves.append(f"{'M' if before is None else 'L'}{self.x(x):g} {round(100 - self.y(y), 2):g}")
        return "".join(moves)


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    text: str = ""  # in place of the bare value: "62%"
    spread: tuple[float, float] | None = None  # such as a confidence interval
    ink: int = 0


@dataclass(frozen=True, slots=True)
class DrawnBar:
    label: str
    text: str
    width: float
    spread: tuple[float, float] | None
    ink: int


@dataclass(frozen=True)
class BarChart:
    title: str
    bars: Sequence[Bar]
    scale: Scale | None = None  # by default, one that fits the bars

    @property
    def rows(self) -> list[DrawnBar]:
        scale = self.scale or Scale.fitting(max((bar.value, *(bar.spread or ()))) for bar in self.bars)
        return [
            DrawnBar(
                label=bar.label,
                text=bar.text or f"{bar.value:,.10g}",
                width=scale(bar.value),
                spread=bar.spread and (scale(bar.spread[0]), scale(bar.spread[1])),
                ink=bar.ink % INKS,
            )
            for bar in self.bars
        ]
