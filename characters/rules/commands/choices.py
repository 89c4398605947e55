"""Level, groove, motivation, ranks, foci and traits."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Rulebook

from .. import edits
from ..build import Build, PowerLevel, Ref, TraitPick
from ..loadout import Loadout
from .base import Command, NotPossible, known, trait_line


class SetLevel(Command):
    do: Literal["level"] = "level"
    level: PowerLevel
    needs_npc = True

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return build.replace(power_level=self.level, built_at_level=None)


class Choose(Command):
    """One out of several. `was` is what the page showed as chosen."""

    was: str | None = None

    def _replaces(self, what: str, present: object, chosen: object) -> str | None:
        if self.was is None or str(present or "") in (self.was, str(chosen or "")):
            return None
        return f"{what} had been set to {str(present or 'nothing').title()} on another device. Your choice replaces it."


class SetGroove(Choose):
    do: Literal["groove"] = "groove"
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        if not rulebook.options.own_groove:
            raise NotPossible("In this campaign the GM sets the groove.")
        return build.replace(groove=known(self.id, rulebook, "grooves"))

    def overwrites(self, build: Build) -> str | None:
        return self._replaces("The groove", build.groove, self.id)


class SetMotivation(Choose):
    do: Literal["motivation"] = "motivation"
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return build.replace(motivation=known(self.id, rulebook, "motivations"))

    def overwrites(self, build: Build) -> str | None:
        return self._replaces("The motivation", build.motivation, self.id)


class SetRank(Choose):
    do: Literal["rank"] = "rank"
    name: Ref
    rank: Annotated[int, Field(ge=0, le=99)]

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        if not self.rank and self.name in build.attributes.keys() - ATTRIBUTES:
            return edits.remove_attribute(build, self.name)
        if self.name not in (*ATTRIBUTES, *TECHNIQUES, *build.techniques):
            raise NotPossible("There is no such attribute or technique.")
        return edits.set_rank(build, self.name, self.rank)

    def overwrites(self, build: Build) -> str | None:
        return self._replaces(self.name.title(), str(edits.rank_of(build, self.name)), str(self.rank))


class AddFocus(Command):
    do: Literal["add-focus"] = "add-focus"
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return build.replace(foci=(*Loadout(build, rulebook).own_foci, known(self.id, rulebook, "foci")))

    def is_free(self, build: Build, rulebook: Rulebook) -> bool:
        """Filling an empty slot, such as one that an Advance has just bought."""
        return Loadout(build, rulebook).can_add_focus(self.id)


class DropFocus(Command):
    do: Literal["drop-focus"] = "drop-focus"
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        foci = list(build.foci)
        if self.id in foci:
            foci.remove(self.id)
        return build.replace(foci=foci)


class AddTrait(Command):
    """One more rank of the given line, or else a new line."""

    do: Literal["add-trait"] = "add-trait"
    id: Ref
    line: str | None = None

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        traits = list(build.traits)
        if self.line is not None:
            line = trait_line(build, self.line)
            traits[line] = traits[line].replace(ranks=traits[line].ranks + 1)
        else:
            # A listed rank stands for the groove's free one first.
            loadout = Loadout(build, rulebook)
            unlisted = (loadout.free_ranks - loadout.listed_ranks)[known(self.id, rulebook, "traits")]
            traits.append(TraitPick(id=self.id, ranks=1 + unlisted))
        return build.replace(traits=traits)


class DropTrait(Command):
    do: Literal["drop-trait"] = "drop-trait"
    line: str

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return edits.lower_trait_line(build, trait_line(build, self.line))
