"""How the data files say what to draw, and the figure that it is drawn on.

A piece, such as an outfit or a hairstyle, lists marks under the names of slots. `body` has the slots of clothes, and
`heads` those of the head. A slot decides the space (see `rig`) and what is drawn over what.

    [gi]
    name = "Gi"
    hides = ["torso"]              # bare parts that need not be drawn
    paints = { hand = "trim" }     # bare parts in another colour: gloves, tights
    marks.torso = [
      { solid = "jacket", colour = "main", depth = 17 },
      { strokes = "-30,46 -20,60 -24,82", colour = "main.shade", weight = 2, when = "!soft" },
    ]

A shape is an outline (see `pen`), or the name of one in `data/shapes/`. A colour is main, second, accent, trim, skin,
hair, ki, ink, white or `#rrggbb`, and then any number of `.shade` and `.tint`.

`when` lists tags that must all hold, or with "!" must not: the build's own (woman, soft, belly, youth), its id, the
expression, `front` or `back` for the side of the torso in view, and in a limb's slots `near` or `far`. On the torso,
patches and strokes are on the front unless they say `back` or `both`, while solids show from both sides.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from characters.figures.files import read
from characters.figures.handling import ArmedRig
from characters.figures.look import Look
from characters.figures.pen import INK, WHITE, Pen, Point, Space, place, shade, tint
from characters.figures.rig import step


class Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ribbon(Data):
    """A strip of cloth or hair that ripples downwind."""

    at: tuple[float, float]  # its root, in the slot's space
    length: float
    widths: tuple[float, ...]  # from root to tip
    wind: float = 1  # how much of the wind's direction it takes: 0 hangs straight down
    angle: float = 0  # added to that
    flap: float = 1
    phase: float = 0


class Mark(Data):
    """Give one of `solid`, `patch`, `strokes` and `ribbon`."""

    solid: str = ""  # inked and shaded
    patch: str = ""  # flat colour
    strokes: str = ""  # pointed lines
    ribbon: Ribbon | None = None
    colour: str = "ink"
    depth: float = 9  # of a solid's shadow. On limbs and torso it grows with the build
    weight: float = 2.4  # of the ink, or of a stroke
    when: str = ""


class Piece(Data):
    name: str
    hides: frozenset[str] = frozenset()
    paints: dict[str, str] = {}
    marks: dict[str, tuple[Mark, ...]] = {}


P = TypeVar("P", bound=Data)


def load(file: str, model: type[P]) -> dict[str, P]:
    return {id_: model(**entry) for id_, entry in read(file).items()}


@cache
def pieces(file: str) -> dict[str, Piece]:
    return load(file, Piece)


def shape(text: str) -> str:
    return text if "," in text else str(read("shapes")[text])


def holds(when: str, tags: frozenset[str]) -> bool:
    return all((tag.lstrip("!") in tags) != tag.startswith("!") for tag in when.split())


class Figure:
    """One drawing under way."""

    def __init__(self, look: Look, rig: ArmedRig, pen: Pen) -> None:
        self.look, self.rig, self.pen = look, rig, pen
        self.build, self.pose = rig.build, rig.pose
        self.tags = self.build.tags | {look.build, self.pose.face, "back" if rig.back else "front", "both"}
        self.colours = {
            "main": look.main,
            "second": look.second,
            "accent": look.accent,
            "trim": "#f6f0e4",
            "skin": read("skins")[look.skin]["colour"],
            "hair": read("hair_colours")[look.hair_colour]["colour"],
            "ki": look.ki_colour,
            "ink": INK,
            "white": WHITE,
        }

    def colour(self, name: str) -> str:
        base, *changes = name.split(".")
        colour: str = base if base.startswith("#") else self.colours[base]
        for change in changes:
            colour = {"shade": shade, "tint": tint}[change](colour)
        return colour

    def paint(self, marks: Iterable[Mark], space: Space, *tags: str, bulk: float = 1) -> None:
        """Draws the marks whose `when` holds, given these further tags. `bulk` deepens their shadows."""
        known = self.tags.union(tags)
        for mark in marks:
            if mark.when and not holds(mark.when, known):
                continue
            colour = self.colour(mark.colour)
            if mark.solid:
                for points in place(shape(mark.solid), space):
                    self.pen.solid(points, colour, mark.depth * bulk, mark.weight)
            elif mark.patch:
                self.pen.patch(shape(mark.patch), space, colour)
            elif mark.strokes:
                self.pen.strokes(shape(mark.strokes), space, colour, mark.weight)
            elif strip := mark.ribbon:
                direction = self.pose.wind[0] * strip.wind + strip.angle
                self.ribbon(space(*strip.at), direction, strip.length, strip.widths, colour, strip.flap, strip.phase)

    def ribbon(
        self,
        root: complex,
        direction: float,
        length: float,
        widths: Sequence[float],
        colour: str,
        flap: float = 1,
        phase: float = 0,
    ) -> None:
        left, right, at = [], [], root
        for i, width in enumerate(widths):
            wave = math.sin(self.pose.ripple + phase - i * 1.35) * flap * self.pose.wind[1]
            angle, tip = direction + wave * (12 + i * 5), i == len(widths) - 1
            left.append(Point(step(at, angle + 90, width), tip or not i, depth=width))
            right.append(Point(step(at, angle - (40 if tip else 90), width), tip or not i, depth=width))
            at = step(at, angle, length / (len(widths) - 1))
            at = complex(at.real, min(at.imag, -width))  # it lies on the floor
        self.pen.solid([*left, *reversed(right)], colour, 0.65, 2.1)
