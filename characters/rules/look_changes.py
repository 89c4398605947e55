"""What the look editor does. Each change names only the parts that it is about, so two devices' changes add up."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.rulebook import Rulebook
from characters.figures import Look
from characters.figures.choosing import random_look
from characters.figures.effects import elements

from .build import Build, ChosenLook
from .looks import as_chosen, look_of

Change = Callable[[Look], Mapping[str, Any]]  # from the look as it is now, the parts to replace
Difference = dict[str, tuple[Any, Any]]  # by part, what it was and what it became


def choose(**parts: Any) -> Change:
    return lambda look: parts


def choose_element(id: str) -> Change:
    """A new element brings the colour that suits it."""
    return lambda look: {} if id == look.element else {"element": id} | _colour_of(id)


def _colour_of(element: str) -> dict[str, str]:
    return {"ki_colour": elements()[element].colour} if element in elements() else {}


def wear(extra: str) -> Change:
    return lambda look: {"extras": tuple(dict.fromkeys((*look.extras, extra)))}


def take_off(extra: str) -> Change:
    return lambda look: {"extras": tuple(each for each in look.extras if each != extra)}


def surprise(seed: str) -> Change:
    """They keep their weapon."""
    return lambda look: as_chosen(random_look(seed)) | {"weapon": look.weapon}


def undo(made: Difference) -> Change:
    """A part that has been changed again since, such as on another device, stays."""

    def parts(look: Look) -> dict[str, Any]:
        present = look.model_dump(mode="json")
        return {part: was for part, (was, became) in made.items() if present.get(part) == became}

    return parts


def difference(before: Look, after: Look) -> Difference:
    was, became = before.model_dump(mode="json"), after.model_dump(mode="json")
    return {part: (was[part], became[part]) for part in was if was[part] != became[part]}


def changed(look: Look, chosen: ChosenLook, change: Change) -> ChosenLook:
    """What to store in place of `chosen`, which gave `look`. Raises `ValidationError` for an unknown part."""
    parts = change(look)
    checked = as_chosen(Look.model_validate(vars(look) | dict(parts)))
    return as_chosen(look) | chosen | {part: checked[part] for part in parts if part in checked}


def emblem_colors(before: Look, after: Look) -> dict[str, str]:
    """The emblem's `color` and `accent` follow the look's, where those have changed."""
    colors = {"color": (before.main, after.main), "accent": (before.accent, after.accent)}
    return {name: became for name, (was, became) in colors.items() if was != became}


def dressed(build: Build, chosen: ChosenLook) -> Build:
    after = build.replace(look=chosen)
    return after.replace(profile=build.profile.replace(**emblem_colors(look_of(build), look_of(after))))


def with_look_kept(renamed: Build, was: Build, rulebook: Rulebook) -> Build:
    """A default look follows the name, so a new name would otherwise bring a new face."""
    return renamed.replace(look=as_chosen(look_of(was, rulebook)) | renamed.look)
