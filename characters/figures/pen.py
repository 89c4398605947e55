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

    @classmethod
    def around(cls, places: Sequence[complex]) -> "Box":
        xs, ys = [at.real for at in places], [at.imag for at in places]
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def meets(self, other: "Box") -> bool:
        return -other.width < other.x - self.x < self.width and -other.height < other.y - self.y < self.height


@cache
def outlines(text: str) -> tuple[tuple[tuple[float, float, bool, bool], ...], ...]:
    def point(word: str) -> tuple[float, float, bool, bool]:
        x, y = word.rstrip("!~").split(",")
        return float(x), float(y), "!" in word, "~" in word

    return tuple(tuple(point(word) for word in one.split()) for one in text.split("|"))


def place(text: str, space: Space) -> list[list[Point]]:
    return [[Point(space(x, y), corner, open_) for x, y, corner, open_ in one] for one in outlines(text)]


class Shade(str):
    """A colour that only shows light and shadow, which line art leaves out or thins."""


class Tint(Shade):
    pass


def _recolour(colour: str, gains: Sequence[float], lifts: Sequence[int]) -> str:
    channels = zip(bytes.fromhex(colour[1:]), gains, lifts, strict=True)
    return "#" + bytes(round(value * gain + lift) for value, gain, lift in channels).hex()


@lru_cache(maxsize=1024)
def shade(colour: str) -> str:
    """Shadows lean to violet, never to grey."""
    return Shade(_recolour(colour, (0.72, 0.58, 0.62), (2, 2, 16)))


@lru_cache(maxsize=1024)
def tint(colour: str) -> str:
    """Highlights lean to cream."""
    return Tint(_recolour(colour, (0.68, 0.68, 0.68), (81, 77, 68)))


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
    """Collects paths from back to front. With a `window`, it leaves out whatever is wholly outside."""

    def __init__(self, window: Box | None = None) -> None:
        self.window = window
        self.paths: list[tuple[str, str]] = []  # path data and fill
        self.reached: list[complex] = []  # the outer edge of every solid

    def solid(self, points: Sequence[Point], colour: str, depth: float = 9, weight: float = 2.5) -> None:
        """Three fills: ink pushed out (thicker away from the light), shadow, and the colour pulled in by `depth`."""
        places, corners = [point.at for point in points], [point.corner for point in points]
        edge, ink, lit = [], [], []
        for (at, _, open_, deep), normal in zip(points, _normals(places), strict=True):
            away = -(normal.real * LIGHT.real + normal.imag * LIGHT.imag) / (abs(normal) or 1)
            edge.append(at + normal * weight * (1.2 + 0.5 * away))
            ink.append(at - normal * 1.2 if open_ else edge[-1])
            lit.append(at + normal * (0.9 if open_ else -depth * deep * min(1, max(0, away + 0.42))))
        self.reached += edge
        if edge != ink and not self.window:  # under everything, so that the figure's contour has no gaps at joints
            self.paths.insert(0, (trace(edge, corners), INK))
        self._fill(ink, corners, INK)
        self._fill(places, corners, shade(colour) if depth else colour)
        if depth:
            self._fill(lit, corners, colour)

    def _fill(self, places: Sequence[complex], corners: Sequence[bool], colour: str, *, join: bool = False) -> None:
        """`join` lets it share the last path, if that has the same colour."""
        if self.window and not self.window.meets(Box.around(places)):
            return
        before = self.paths.pop()[0] if join and self.paths and self.paths[-1][1] == colour else ""
        self.paths.append((before + trace(places, corners), colour))

    def patch(self, text: str, space: Space, colour: str) -> None:
        """Flat colour, with no ink."""
        for one in place(text, space):
            self._fill([point.at for point in one], [point.corner for point in one], colour)

    def strokes(self, text: str, space: Space, colour: str = INK, weight: float = 2.4) -> None:
        """Brush strokes, pointed at both ends. Each is three points: start, control and end."""
        for i, one in enumerate(outlines(text)):
            start, control, end = (space(x, y) for x, y, _, _ in one)
            across = (end - start) * 1j * weight / (abs(end - start) or 1)
            self._fill((start, control + across, end, control - across), (True, False, True, False), colour, join=i > 0)

    def box(self) -> Box:
        return Box.around(self.reached)

    def group(self) -> str:
        paths = "".join(f'<path fill="{fill}" d="{data}"/>' for data, fill in self.paths)
        return f'<g transform="scale({1 / FINE})">{paths}</g>'

    def svg(self, box: Box) -> str:
        view = " ".join(str(round(number)) for number in box)
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{self.group()}</svg>'


class LinePen(Pen):
    """Draws thin black lines round white, for printing with little ink or for colouring in."""

    def solid(self, points: Sequence[Point], colour: str, depth: float = 9, weight: float = 2.5) -> None:
        super().solid(points, WHITE, 0, weight * 0.62)

    def patch(self, text: str, space: Space, colour: str) -> None:
        """Small dark patches, such as eyes and brows, stay dark. Shadows go, and the rest get a line round them."""
        for one, points in zip(text.split("|"), place(text, space), strict=True):
            box = Box.around([point.at for point in points])
            small = box.width * box.height < 450
            if colour == WHITE or (small and colour == INK):
                super().patch(one, space, colour)
            elif isinstance(colour, Shade):
                continue
            elif small and sum(bytes.fromhex(colour[1:])) < 330:
                super().patch(one, space, INK)
            else:
                self.solid(points, WHITE, weight=1.1)

    def strokes(self, text: str, space: Space, colour: str = INK, weight: float = 2.4) -> None:
        if not isinstance(colour, Tint):
            super().strokes(text, space, INK, weight * 0.8 if colour == INK else 1.1)
