"""Hooks for an optional module in stored fights, for what it keeps from one fight to the next.

A module's `fights.py` subclasses `EncounterPlugin`, overrides what it needs, and names an instance `PLUGIN`.
Both hooks run inside the fight's transaction. The `fighter` of `entrant` is locked, and so is each of `fight.fighters`.
"""

from typing import TYPE_CHECKING

from campaigns.rulebook.modules import load_plugins
from characters.models import Fighter
from combat import engine

if TYPE_CHECKING:
    from .locked import LockedFight


class EncounterPlugin:
    def entrant(self, entrant: engine.Entrant, fighter: Fighter) -> engine.Entrant:
        """How a stored fighter comes in. Give the module's record its first values in `Entrant.modules`."""
        return entrant

    def stepped(self, fight: "LockedFight", before: engine.State | None, after: engine.State) -> None:
        """After each step of a fight that is not practice. An undo is a step too, and may reopen a finished fight."""


def encounter_plugins(modules: tuple[str, ...]) -> tuple[EncounterPlugin, ...]:
    return load_plugins(modules, "fights", EncounterPlugin)
