"""Taking, shaping and upgrading maneuvers."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.rulebook import Rulebook

from .. import combos, edits
from ..build import Build, Parts, Pick, Ref
from ..loadout import Loadout
from ..movelist import MoveList
from .base import Command, known, pick_at, text_digest


class Take(Command):
    do: Literal["take"] = "take"
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        loadout = Loadout(build, rulebook)
        pick = first_guess(MoveList(loadout), known(self.id, rulebook, "maneuvers", "weapons"))
        return edits.add_pick(build, pick, loadout.picks)


def first_guess(move_list: MoveList, id: str) -> Pick:
    """A new pick, with its blanks filled in so that it has numbers to show."""
    entry = move_list.rulebook.maneuvers.get(id)
    if entry and entry.combo:
        return Pick.model_validate({"id": id, "ap": min(entry.combo.holds), "parts": ["punch", "kick"]})
    if entry and entry.kind == "enhanced":
        return Pick(id=id, of=next((move.key for move in move_list.bases_for(entry)), None))
    return Pick(id=id)


class Drop(Command):
    do: Literal["drop"] = "drop"
    key: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return edits.remove_pick(build, self.key)


class Shape(Command):
    """What a maneuver is made of: a combo's size and parts, an enhanced move's base, or a weapon."""

    do: Literal["shape"] = "shape"
    key: Ref
    ap: Annotated[int, Field(ge=0, le=99)] | None = None
    parts: Parts = ()
    of: Ref | None = None
    weapon: Ref | None = None
    was: str | None = None

    @staticmethod
    def digest(pick: Pick) -> str:
        return text_digest(pick.model_dump_json(include={"ap", "parts", "of", "weapon"}))

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        pick_at(build, rulebook, self.key)
        parts = combos.fitted(self.parts, MoveList(Loadout(build, rulebook)).moves)
        return edits.change_pick(build, self.key, ap=self.ap, parts=parts, of=self.of, weapon=self.weapon)

    def overwrites(self, build: Build) -> str | None:
        pick = build.pick(self.key)
        if pick is None or self.was in (None, self.digest(pick)):
            return None
        return f"{pick.name or 'That maneuver'} had been changed on another device. Your version replaces it."


class AddUpgrade(Command):
    do: Literal["add-upgrade"] = "add-upgrade"
    key: Ref
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return edits.add_upgrade(build, pick_at(build, rulebook, self.key).key, known(self.id, rulebook, "upgrades"))


class DropUpgrade(Command):
    do: Literal["drop-upgrade"] = "drop-upgrade"
    key: Ref
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return edits.remove_upgrade(build, self.key, self.id)
