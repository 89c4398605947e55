"""What a player may say of a fighter: an archetype, a style and signature moves. `described` builds the fighter."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from pydantic import model_validator

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Rulebook, core_rulebook
from campaigns.rulebook.schema import Frozen, Id, Line, Maneuver

from ..build import Build, Pick
from ..legality import techniques_needed
from ..loadout import Loadout
from .loading import load, require
from .styles import StyleGuide

MOST_SIGNATURE_MOVES = 3


class Archetype(Frozen):
    """See archetypes.toml."""

    id: Id
    name: Line
    summary: Line
    stamina: float
    likes: tuple[Id, ...]
    foci: tuple[Id, ...]
    moves: tuple[Id, ...]
    upgrades: tuple[Id, ...]
    wishes: tuple[Id, ...]

    @model_validator(mode="after")
    def _names_real_things(self) -> Self:
        book = core_rulebook()
        require(self.likes, (*ATTRIBUTES, *TECHNIQUES))
        require(self.foci, book.foci)
        require(self.moves, book.maneuvers)
        require(self.upgrades, book.upgrades)
        require(self.wishes, {*book.maneuvers, *book.traits})
        return self


@cache
def archetypes() -> tuple[Archetype, ...]:
    return load("archetypes", Archetype)


@dataclass(frozen=True, slots=True)
class Description:
    archetype: Archetype
    style: StyleGuide
    moves: tuple[Maneuver, ...] = ()


class Choices:
    """What a campaign lets a new fighter be described with, and why not the rest."""

    def __init__(self, rulebook: Rulebook, level: int) -> None:
        self.rulebook = rulebook
        attributes = dict.fromkeys(ATTRIBUTES, 1)
        blank = Build(name="Anyone", power_level=level, groove=rulebook.options.groove, attributes=attributes)
        self.loadout = Loadout(blank, rulebook)

    @property
    def most_moves(self) -> int:
        return min(MOST_SIGNATURE_MOVES, self.loadout.level.specials)

    @property
    def specials(self) -> list[Maneuver]:
        """Homebrew too, but none that needs an option which is off."""
        entries = self.rulebook.maneuvers.values()
        return [entry for entry in entries if entry.tier == "special" and self.rulebook.has_option(entry)]

    @property
    def techniques(self) -> list[str]:
        return [id for id, entry in self.rulebook.techniques.items() if not self.loadout.ban("techniques", entry)]

    def why_not_style(self, style: StyleGuide) -> str | None:
        return self._why_not_weapon(style.weapons[0]) if style.weapons else None

    def why_not_move(self, entry: Maneuver) -> str | None:
        loadout, techniques = self.loadout, self.rulebook.techniques
        reasons = (
            loadout.ban("maneuvers", entry),
            entry.weapon and self._why_not_weapon(entry.weapon),
            *(loadout.ban("techniques", techniques[id]) for id in techniques_needed(loadout, Pick(id=entry.id))),
        )
        return next(filter(None, reasons), None)

    def _why_not_weapon(self, id: str) -> str | None:
        ban, rulebook = self.loadout.ban, self.rulebook
        return ban("weapons", rulebook.weapons[id]) or ban("techniques", rulebook.techniques["melee"])
