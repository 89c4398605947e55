"""Style guides: what a student of each martial art might take. They are advice, and carry no rules."""

from functools import cache
from typing import Self

from pydantic import model_validator

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.schema import Frozen, Id, Line

from .loading import load, require


class StyleGuide(Frozen):
    id: Id
    name: Line
    summary: Line
    attributes: tuple[Id, ...]  # these and the rest are in order of importance
    techniques: tuple[Id, ...]
    maneuvers: tuple[Id, ...]
    weapons: tuple[Id, ...] = ()

    @property
    def needs_weapons(self) -> bool:
        return bool(self.weapons)

    @model_validator(mode="after")
    def _names_real_things(self) -> Self:
        for section in ("attributes", "techniques", "maneuvers", "weapons"):
            require(getattr(self, section), core_rulebook().section(section))
        return self


@cache
def style_guides() -> tuple[StyleGuide, ...]:
    return load("styles", StyleGuide)
