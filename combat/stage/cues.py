"""The kinds of cue, and the timeline that collects those of one take.

A cue is a dict with `at` and `do`. What it leaves out has its usual value, which keeps an update small.
"""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from characters.figures.effects import box

Cue = dict[str, object]
Motion = Literal["burst", "fade", "swell", "rise", "beam", "fly"]  # see `MOTIONS` in static/combat/stage/effects.js
Lettering = Literal["name", "combo", "banner", "knock-out", "damage", "note", "gain"]


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True)
class Figure:
    """A fighter in one pose at one place."""

    pose: str
    x: float = 0
    y: float = 0
    turn: float = 0  # degrees clockwise on the screen
    pivot: tuple[int, int] = (0, 0)  # what they turn about, from their feet, with y down
    left: bool = False  # which way they face
    back: float = 0  # 0 is in front, and those who wait are at about 1
    layer: int = 0  # the higher is drawn over the lower
    bob: bool = False
    hidden: bool = False
    frozen: bool = False

    @property
    def forward(self) -> int:
        return -1 if self.left else 1

    def cue(self, who: str) -> Cue:
        unusual = {name: value for name, value in vars(self).items() if value != _USUAL[name]}
        whole: Cue = {name: round(unusual[name]) for name in ("x", "y", "turn") if name in unusual}
        return {"do": "figure", "who": who, **unusual, **whole}


_USUAL = {each.name: each.default for each in fields(Figure)}


def mirrored(cue: Cue) -> Cue:
    """The same cue with the corners swapped."""
    swapped: dict[str, Any] = dict(cue)
    is_figure = cue["do"] == "figure"
    for name in ("x", "turn") if is_figure else ("x",):  # an effect turns after it is flipped
        if name in swapped:
            swapped[name] = -swapped[name]
    for name in ("pivot", "to"):
        if name in swapped:
            swapped[name] = [-swapped[name][0], swapped[name][1]]
    faces = is_figure or cue["do"] in ("effect", "cut-in") or cue.get("style") == "combo"
    if faces and not swapped.pop("left", False):
        swapped["left"] = True
    return swapped


@dataclass(frozen=True)
class Take:
    """One moment, acted out."""

    step: int  # secret, as a `Moment`'s is
    cues: list[Cue]
    ms: int
    blow: int | None  # when the first damage is dealt
    peak: int | None  # the one picture that says most, if there is anything to see


@dataclass
class Timeline:
    figures: dict[str, Figure]  # everyone on the stage, as their latest cue leaves them
    now: float = 0  # when the next event may begin
    blow: float | None = None
    peak: float | None = None
    free_at: dict[str, float] = field(default_factory=dict)  # when each one's latest cue is over
    _cues: list[tuple[float, Cue]] = field(default_factory=list)

    def add(self, at: float, do: str, ms: float = 0, **details: object) -> None:
        self._cues.append((at, {"do": do, **{k: v for k, v in {"ms": round(ms), **details}.items() if v}}))

    def figure(self, at: float, who: str, figure: Figure, ms: float = 0) -> None:
        """This takes the place of whatever they were going to do from then on."""
        if at < self.free_at.get(who, 0):
            self._cues = [(t, c) for t, c in self._cues if t < at or c["do"] != "figure" or c["who"] != who]
        self._cues.append((at, figure.cue(who) | ({"ms": round(ms)} if ms else {})))
        self.figures[who], self.free_at[who] = figure, at + ms

    def effect(self, at: float, art: str, tint: str, place: Point, ms: float, style: Motion, **more: object) -> None:
        """`tint` is the key of the fighter whose element and colour it has."""
        self.add(at, "effect", ms, art=art, tint=tint, box=box(art), style=style, **more)
        self._cues[-1][1].update(x=round(place.x), y=round(place.y))

    def words(self, at: float, style: Lettering, text: str, ms: float = 900, place: Point | None = None) -> None:
        self.add(at, "words", ms, style=style, text=text)
        if place:
            self._cues[-1][1].update(x=round(place.x), y=round(place.y))

    def sound(self, at: float, name: str, weight: float = 0.5) -> None:
        self.add(at, "sound", name=name, weight=weight)

    def show(self, at: float) -> None:
        """Something worth seeing happens. Unless a blow follows, the first such is the take's peak."""
        self.peak = at if self.peak is None else self.peak

    def take(self, step: int) -> Take:
        cues = [{"at": round(at), **cue} for at, cue in sorted(self._cues, key=lambda each: each[0])]
        ms = max([self.now, *self.free_at.values(), *(at for at, _ in self._cues)])
        blow, peak = (None if at is None else round(at) for at in (self.blow, self.peak))
        return Take(step, cues, round(ms), blow, peak)
