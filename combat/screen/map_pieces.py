"""The map's tokens, objects and loose weapons, each with its shape and its text for screen readers."""

from dataclasses import dataclass
from functools import cached_property

from characters.rules.emblem import Emblem
from combat import engine, titles
from combat.floor.geometry import Spot
from combat.floor.layout import WEAPON, kind_of
from combat.screen.rendering import render_region_cached

BAR = 30  # the length of a full Health bar
# A side is told by its shape as well as its colour: a circle, a square, a shield and an octagon.
SHAPES = (
    "M0-17a17 17 0 1 0 .1 0z",
    "M-12-16h29l-5 32h-29z",
    "M-16-16h32v19L0 19-16 3z",
    "M-7-17h14l10 10v14L7 17H-7l-10-10V-7z",
)
_BOX = "M-11-11h22v22h-22z"
_DOOR = "M-8-13H8v25H-8zM4 0v2"
_STATUE = "M0-14a4 4 0 1 0 .1 0zM-7-3H7L4 7h-8zM-9 7H9v5H-9z"
GLYPHS = {
    "car": "M-16 6v-7l6-2 4-7H6l5 7 5 2v7zM-10-3h21M-9 4a3 3 0 1 0 .1 0zM9 4a3 3 0 1 0 .1 0z",
    "chair": "M-6-13v25M-6 0H7v4H-6zM7 4v8",
    "crate": f"{_BOX}m0 0l22 22m0-22l-22 22",
    "oil-drum": "M-9-12H9v24H-9zM-11-4h22M-11 4h22",
    "metal-door": f"{_DOOR}M-4-8h8",
    "wooden-door": _DOOR,
    "paper-door": "M-9-13H9v25H-9zM0-13v25M-9-5H9M-9 4H9",
    "stone-statue": _STATUE,
    "wooden-statue": _STATUE,
    "table": "M-14-7h28v5h-28zM-10-2v12M10-2v12",
    "television": "M-12-7h24v17h-24zM-6-14l6 7 6-7",
    "window": f"{_BOX}M0-11v22M-11 0h22",
}


def bar(meter: engine.Meter | None) -> int | None:
    """Rounded up, so that the last point of Health still shows."""
    return -(-BAR * meter.value // max(1, meter.most)) if meter else None


@dataclass(frozen=True)
class Token:
    key: str
    name: str
    spot: Spot
    emblem: Emblem
    team: int  # counted among the sides that the viewer can see; 0 is the near one
    facts: tuple[str, ...]
    portrait: str = ""
    bar: int | None = None
    marks: tuple[str, ...] = ()  # own, turn, out, prone, airborne, unseen
    figure: str = ""  # the address of their drawn face

    @property
    def shape(self) -> int:
        return self.team % len(SHAPES)

    @property
    def number(self) -> str:
        return titles.copy_number(self.name)

    @property
    def says(self) -> str:
        return ", ".join((self.name, *self.facts))

    @cached_property
    def html(self) -> str:
        return render_region_cached("floor/token", token=self)


@dataclass(frozen=True)
class BreakablePiece:
    prop: engine.Prop

    @property
    def spot(self) -> Spot | None:
        return Spot(self.prop.at) if self.prop.at else None

    @property
    def glyph(self) -> str:
        return GLYPHS.get(kind_of(self.prop), _BOX)

    @property
    def full_health(self) -> int:
        return self.prop.health + self.prop.damage

    @property
    def bar(self) -> int | None:
        return bar(engine.Meter(self.prop.health, self.full_health))

    @property
    def says(self) -> str:
        return f"{self.prop.name}, {self.prop.health} of {self.full_health} Health, Toughness {self.prop.toughness}"

    @cached_property
    def html(self) -> str:
        return render_region_cached("floor/object", object=self)


@dataclass(frozen=True)
class Pin:
    """A module's marker."""

    label: str
    spot: Spot | None


@dataclass(frozen=True)
class LooseWeapon:
    id: str
    name: str
    spot: Spot | None

    @property
    def key(self) -> str:
        return f"{WEAPON}{self.id}"
