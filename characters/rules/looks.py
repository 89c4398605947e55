"""Anyone's look: the parts that were chosen for them, over a default that fits their name, style and colours.

What is chosen is stored as it was written. So a part that this version lacks is passed over, and is not lost.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from campaigns.rulebook import Rulebook, core_rulebook
from characters.figures import Look
from characters.figures.choosing import default_look, hand_picked
from characters.figures.weapons import drawing_of

from .build import Build, ChosenLook
from .emblem import emblem

MOST_EXTRAS = 12
PART_NAMES = {"main": "main colour", "second": "second colour", "accent": "accent colour", "ki_colour": "Ki colour"}


def usual_look(name: str, color: str = "", accent: str = "", style: str = "") -> Look:
    """For someone who has chosen nothing. Without colours of their own, they wear those of their emblem."""
    if hand_picked(name) is None:
        colors = emblem(name, color, accent)
        color, accent = colors.color, colors.accent
    return default_look(name, style, color, accent)


def look_of(build: Build, rulebook: Rulebook | None = None) -> Look:
    """They carry a weapon only if they own it: the chosen one, or else their first."""
    profile, owned = build.profile, weapons_of(build, rulebook)
    look = with_parts(usual_look(build.name, profile.color, profile.accent, profile.style), build.look)
    weapon = look.weapon if look.weapon in owned else next(iter(owned), "none")
    return look if look.weapon == weapon else look.model_copy(update={"weapon": weapon})


def weapons_of(build: Build, rulebook: Rulebook | None = None) -> list[str]:
    """As values of `Look.weapon`. Homebrew counts only with its rulebook."""
    weapons = (rulebook or core_rulebook()).weapons
    return list(dict.fromkeys(drawing_of(weapons[pick.id]) for pick in build.maneuvers if pick.id in weapons))


def as_chosen(look: Look) -> ChosenLook:
    """Every part, so that no later change of name or style alters it."""
    return look.model_dump()


def with_parts(look: Look, chosen: Mapping[str, Any]) -> Look:
    """The look with each chosen part that this version has."""
    if not chosen:
        return look
    try:
        return Look.model_validate(vars(look) | dict(chosen))
    except ValidationError:
        known = {part: value for part, value in chosen.items() if _exists(part, value)}
        if isinstance(extras := chosen.get("extras"), list | tuple):
            known["extras"] = [each for each in extras if _exists("extras", [each])][:MOST_EXTRAS]
        return Look.model_validate(vars(look) | known)


def missing_parts(chosen: ChosenLook) -> list[str]:
    """What `with_parts` passes over, each as a sentence."""
    missing = []
    for part, value in chosen.items():
        if part == "extras" and not isinstance(value, str):
            missing += [f"extra “{each}”" for each in value if not _exists(part, [each])]
        elif part not in Look.model_fields:
            missing.append(f"part called “{part}”")
        elif not _exists(part, value):
            missing.append(f"{part_name(part)} “{value if isinstance(value, str) else ', '.join(value)}”")
    return [f"This version of Thrash Arcade has no {each}, so the figure is drawn without it." for each in missing]


def part_name(part: str) -> str:
    return PART_NAMES.get(part, part.replace("_", " "))


def _exists(part: str, value: str | Sequence[str]) -> bool:
    try:
        Look.model_validate({part: value})
    except ValidationError:
        return False
    return True
