"""The points at which an optional module plugs into stored fights, for what it keeps from one fight to the next.

A module's `fights.py` subclasses `TablePoints`, overrides what it needs, and names an instance `POINTS`.
Both points run inside the fight's transaction, with its fighters locked.
"""

from typing import TYPE_CHECKING

from campaigns.rulebook.modules import plugged
from characters.models import Fighter
from combat import engine

if TYPE_CHECKING:
    from .locked import LockedFight


class TablePoints:
    def entrant(self, entrant: engine.Entrant, fighter: Fighter) -> engine.Entrant:
        """How a stored fighter comes in. Give the module's record its first values in `Entrant.modules`."""
        return entrant

    def stepped(self, fight: "LockedFight", before: engine.State | None, after: engine.State) -> None:
        """After each step of a fight that is not practice. An undo is a step too, and may reopen a finished fight."""


def table_points(modules: tuple[str, ...]) -> tuple[TablePoints, ...]:
    return plugged(modules, "fights") if modules else ()
