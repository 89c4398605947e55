"""Turns outlines into inked, cel-shaded paths, with no filters, clips or gradients.

An outline is written "x,y x,y ...", and "|" separates several. A plain point is a curve's control point. "!" marks a
corner, and "~" an open point, with no ink or shadow, where a part melts into its parent.

A position is a complex number, x + yj, with y downwards. A space takes a part's own x and y to a position on the stage.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

INK = "#14101f"
WHITE = "#ffffff"
LIGHT = complex(0.6, -0.8)
FINE = 5  # path data is in whole fifths of a unit

Space = Callable[[float, float], complex]


class Point(NamedTuple):
    at: complex
    corner: bool = False
    open: bool = False
    depth: float = 1  # multiplies the shadow's depth here


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@cache
def outlines(text: str) -> tuple[tuple[tuple[float, float, bool, bool], ...], ...]:
    def point(word: str) -> tuple[float, float, bool, bool]:
        x, y = word.rstrip("!~").split(",")
        return float(x), float(y), "!" in word, "~" in word

    return tuple(tuple(point(word) for word in one.split()) for one in text.split("|"))


def place(text: str, space: Space) -> list[list[Point]]:
    return [[Point(space(x, y), corner, open_) for x, y, corner, open_ in one] for one in outlines(text)]


def _recolour(colour: str, gains: Sequence[float], lifts: Sequence[int]) -> str:
    channels = zip(bytes.fromhex(colour[1:]), gains, lifts, strict=True)
    return "#" + bytes(round(value * gain + lift) for value, gain, lift in channels).hex()


@lru_cache(maxsize=1024)
def shade(colour: str) -> str:
    """Shadows lean to violet, never to grey."""
    return _recolour(colour, (0.72, 0.58, 0.62), (2, 2, 16))


@lru_cache(maxsize=1024)
def tint(colour: str) -> str:
    """Highlights lean to cream."""
    return _recolour(colour, (0.68, 0.68, 0.68), (81, 77, 68))


def trace(places: Iterable[complex], corners: Sequence[bool]) -> str:
    """Path data for a closed outline. Coordinates are even, so that the midpoints which curves meet at are whole."""
    grid = [(round(at.real * FINE / 2) * 2, round(at.imag * FINE / 2) * 2) for at in places]
    (ax, ay), (bx, by) = grid[-1], grid[0]
    x, y = (bx, by) if corners[0] else (ax, ay) if corners[-1] else ((ax + bx) // 2, (ay + by) // 2)
    words, last = [f"M{x} {y}"], ""
    for i, (ax, ay) in enumerate(grid):
        following = (i + 1) % len(grid)
        bx, by = grid[following]
        if not corners[i]:
            if not corners[following]:
                bx, by = (ax + bx) // 2, (ay + by) // 2
            command = "t" if i and not corners[i - 1] else "q"
        elif corners[following]:
            command = "l"
        else:
            continue
        control = f"{ax - x} {ay - y} " if command == "q" else ""
        words.append(f"{' ' if command == last else command}{control}{bx - x} {by - y}")
        x, y, last = bx, by, command
    return "".join(words).replace(" -", "-") + "z"


def _normals(places: Sequence[complex]) -> list[complex]:
    """Outwards from each point, and longer at a sharp turn, so that an outline pushed along them keeps its shape."""
    area, edges = 0.0, []
    for a, b in zip(places, [*places[1:], places[0]], strict=True):
        area += a.real * b.imag - b.real * a.imag
        edges.append((b - a) * -1j / (abs(b - a) or 1))
    sign = 1 if area > 0 else -1
    return [
        (a + b) * sign / max(0.45, 1 + a.real * b.real + a.imag * b.imag)
        for a, b in zip([edges[-1], *edges], edges, strict=False)
    ]


class Pen:
    """Collects paths from back to front."""

    def __init__(self) -> None:
        self.paths: list[tuple[str, str]] = []  # path data and fill
        self.reached: list[complex] = []  # the outer edge of every solid

    def solid(self, points: Sequence[Point], colour: str, depth: float = 9, weight: float = 2.5) -> None:
        """Three fills: ink pushed out (thicker away from the light), shadow, and the colour pulled in by `depth`."""
        places, corners = [point.at for point in points], [point.corner for point in points]
        ink, lit = [], []
        for (at, _, open_, deep), normal in zip(points, _normals(places), strict=True):
            away = -(normal.real * LIGHT.real + normal.imag * LIGHT.imag) / (abs(normal) or 1)
            ink.append(at + normal * (-1.2 if open_ else weight * (1.2 + 0.5 * away)))
            lit.append(at + normal * (0.9 if open_ else -depth * deep * min(1, max(0, away + 0.42))))
        self.reached += ink
        self.paths.append((trace(ink, corners), INK))
        self.paths.append((trace(places, corners), shade(colour) if depth else colour))
        if depth:
            self.paths.append((trace(lit, corners), colour))

    def patch(self, text: str, space: Space, colour: str) -> None:
        """Flat colour, with no ink."""
        traced = (trace([point.at for point in one], [point.corner for point in one]) for one in place(text, space))
        self.paths.append(("".join(traced), colour))

    def strokes(self, text: str, space: Space, colour: str = INK, weight: float = 2.4) -> None:
        """Brush strokes, pointed at both ends. Each is three points: start, control and end."""
        traced = []
        for one in outlines(text):
            start, control, end = (space(x, y) for x, y, _, _ in one)
            across = (end - start) * 1j * weight / (abs(end - start) or 1)
            traced.append(trace((start, control + across, end, control - across), (True, False, True, False)))
        self.paths.append(("".join(traced), colour))

    def box(self) -> Box:
        xs, ys = [at.real for at in self.reached], [at.imag for at in self.reached]
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def group(self) -> str:
        paths = "".join(f'<path fill="{fill}" d="{data}"/>' for data, fill in self.paths)
        return f'<g transform="scale({1 / FINE})">{paths}</g>'

    def svg(self, box: Box) -> str:
        view = " ".join(str(round(number)) for number in box)
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{self.group()}</svg>'
