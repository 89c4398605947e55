"""The animations that a maneuver may name. `characters.figures.animations` has what they look like."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

THE_WEAPONS_OWN = "weapon"


@dataclass(frozen=True, slots=True)
class AnimationName:
    """The last four fields name the animation that takes this one's place, if any does."""

    id: str
    kind: str  # of maneuver
    name: str
    role: str  # in a fighting-game fan's words
    again: str = ""  # when a combo repeats the move
    heavy: str = ""  # in a super, or a basic attack with more AP behind it
    aerial: str = ""  # off a jump
    armed: str = ""  # with a weapon; may be THE_WEAPONS_OWN


@cache
def animation_names() -> Mapping[str, AnimationName]:
    kinds = tomllib.loads(files(__package__).joinpath("animations.toml").read_text(encoding="utf-8"))
    return {id: AnimationName(id, kind, **data) for kind, named in kinds.items() for id, data in named.items()}


def animation_choices(kind: str) -> tuple[tuple[str, str], ...]:
    """For a form: the ids and labels of those that suit a kind of maneuver."""
    suited = (each for each in animation_names().values() if each.kind == kind)
    return tuple((each.id, f"{each.name} ({each.role})") for each in sorted(suited, key=lambda each: each.name))


def known_animation(id: str) -> str:
    if id not in animation_names():
        raise ValueError(f"there is no animation “{id}”")
    return id


def check_suits(id: str | None, kind: str) -> None:
    """A combo, a template or an enhanced move is pictured as an attack."""
    if id and (its := animation_names()[id].kind) != ("attack" if kind in ("combo", "template", "enhanced") else kind):
        raise ValueError(f"the animation “{id}” is for a maneuver of kind {its}")
