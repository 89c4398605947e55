"""Hairstyles: the hair on the skull, bare or under a hat, and the tails that trail in the wind."""

import math
from functools import cache

from characters.figures.marks import Data, Figure, Piece, load
from characters.figures.pen import Point, outlines, place
from characters.figures.rig import ease, heading, rigid, signed, step

RIM = -38  # no hair under a hat is drawn above this
SKULL_BACK = 26
HAIRLINE = "14,-44 1,-41! -1,-34 -5,-29! -5.5,-16! -10,-18! -12,-26! -19,-24"
SHAVED = "-17,-11! -21,-14 -26,-38 -10,-55 16,-54 21.5,-46! 24.2,-42!"
SHAVED_TUCKED = "-17,-11! -21,-14 -24,-27! -20,-34! 24,-38!"


class Tail(Data):
    """Hair that leaves the head in one direction, and bends downwind."""

    at: tuple[float, float]
    tucked: tuple[float, float] | None = None  # its root under a hat, if `at` is too high
    start: float  # its direction at the root, on an upright head
    length: float
    widths: tuple[float, ...]
    wind: float  # how much of the wind's direction it takes: 0 hangs straight down
    phase: float = 0
    plaited: bool = False
    bead: bool = False


class Hair(Piece):
    """Its outline is `outer` and then `hairline`. From behind, `away` takes the place of `hairline`."""

    outer: str = ""  # from the nape over the crown to the forehead
    hairline: str = HAIRLINE  # from the forehead round the ear
    away: str = "22,-36 21,-18! 17,-19! 15,-28 6,-25 5,-8 -2,-2! -8,-5"
    tucked: str = "-14,-5! -26,-12 -26,-33! 24,-38!"  # takes the place of `outer` under a hat
    shaved: str = ""  # the colour of hair too short to have an outline
    back: float = SKULL_BACK  # how far behind the neck it reaches, at the height of a headband
    covers_ear: bool = False
    tails: tuple[Tail, ...] = ()


@cache
def hairstyles() -> dict[str, Hair]:
    return load("hair", Hair)


def draw_hair(figure: Figure, hair: Hair, *, hatted: bool, away: bool) -> None:
    pen, head = figure.pen, figure.rig.head
    edge = hair.away if away else hair.hairline

    def space(x: float, y: float) -> complex:
        return head(min(x, 27), max(y, RIM)) if hatted else head(x, y)

    if hair.shaved:
        pen.patch(f"{SHAVED_TUCKED if hatted else SHAVED} {edge}", space, figure.colour(hair.shaved))
    if hair.outer:
        if not away:
            pen.patch(_shadow(edge), space, figure.colour("skin.shade"))
        (points,) = place(f"{hair.tucked if hatted else hair.outer} {edge}", space)
        inside = len(outlines(edge)[0])  # the hairline's points, where a deep shadow would swallow the fringe
        points[-inside:] = [point._replace(depth=0.3) for point in points[-inside:]]
        pen.solid(points, figure.colour("hair"), 4.5, 1.35)


@cache
def _shadow(hairline: str) -> str:
    """What the fringe casts on the forehead."""
    fringe = [(min(x, 24), y, corner) for x, y, corner, _ in outlines(hairline)[0] if x > -6 and y < -26]
    lowered = " ".join(f"{x},{y + 3.6}{'!' if corner else ''}" for x, y, corner in fringe)
    return f"22,-43! {lowered} -6,-28! -6,-43!"


def draw_tails(figure: Figure, hair: Hair, *, hatted: bool) -> None:
    for tail in hair.tails:
        spine = _spine(figure, tail, hatted=hatted)
        (_plait if tail.plaited else _lock)(figure, tail, spine)
        if tail.bead:
            end = rigid(*spine[-1], (tail.widths[-1] + 1.4) / 4)
            figure.pen.solid(place("-4,-5 4,-5 4,4 -4,4", end)[0], figure.colour("accent"), 0, 1)


def _spine(figure: Figure, tail: Tail, *, hatted: bool) -> list[tuple[complex, float]]:
    """A place and a direction for each of the tail's widths."""
    head, pose = figure.rig.head, figure.pose
    root = complex(*(tail.tucked or tail.at) if hatted else tail.at)
    ahead = step(root, max(tail.start, -40) if hatted else tail.start, 1)
    at = head(root.real, root.imag)
    start = heading(at, head(ahead.real, ahead.imag))
    bend = signed(pose.wind[0] * tail.wind - start)
    spine, last = [], len(tail.widths) - 1
    for i, width in enumerate(tail.widths):
        along = i / last
        wave = math.sin(pose.ripple + tail.phase - along * 6) * pose.wind[1] * 22 * along
        direction = start + bend * ease(along * 2.2) + wave
        spine.append((at, direction))
        at = step(at, direction, tail.length / last)
        at = complex(at.real, min(at.imag, -width))  # it lies on the floor
    return spine


def _lock(figure: Figure, tail: Tail, spine: list[tuple[complex, float]]) -> None:
    left, right, middle = [], [], []
    for i, ((at, direction), width) in enumerate(zip(spine, tail.widths, strict=True)):
        across = (direction + spine[max(0, i - 1)][1]) / 2 + 90
        corner = not i or width < 1
        left.append(Point(step(at, across, width), corner, depth=width))
        right.append(Point(step(at, across, -width), corner, depth=width))
        middle.append(step(at, across, -width * 0.25))
    thick = max(tail.widths) > 6
    figure.pen.solid([*left, *reversed(right)], figure.colour("hair"), 0.6, 1.5 if thick else 1.1)
    _stroke(figure, middle[1:4], "gloss", 2.4 if thick else 1.2)


def _plait(figure: Figure, tail: Tail, spine: list[tuple[complex, float]]) -> None:
    left: list[Point] = []
    right: list[Point] = []
    folds = []
    for (at, direction), (following, _), width in zip(spine, spine[1:], tail.widths, strict=False):
        between = (at + following) / 2
        for side, sign in ((left, 1), (right, -1)):
            side.append(Point(step(at, direction + 90, sign * width * 0.62), True))
            side.append(Point(step(between, direction + 90, sign * width * 1.4)))
        folds += [left[-2].at, at, step(between, direction - 90, width * 0.3), right[-2].at, between, following]
    end, direction = spine[-1]
    tuft = place("-2,0! 2,0! 8,10 0,26! -8,10", rigid(end, direction, 1))[0]
    figure.pen.solid(tuft, figure.colour("hair"), 2, 1.3)
    figure.pen.solid([*left, Point(end, True), *reversed(right)], figure.colour("hair"), 2.5, 1.3)
    _stroke(figure, folds, "strand", 1.3)


def _stroke(figure: Figure, places: list[complex], colour: str, weight: float) -> None:
    """Strokes through places on the stage, three for each. The pen keeps every outline it reads, so it gets indexes."""
    indexes = "|".join(f"{i},0 {i + 1},0 {i + 2},0" for i in range(0, len(places), 3))
    figure.pen.strokes(indexes, lambda i, _: places[int(i)], figure.colour(colour), weight)
