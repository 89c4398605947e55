"""The builder's commands. Each is one small change, applied to the latest draft whichever device it came from."""

from hashlib import sha256
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Rulebook

from . import combos, edits
from .build import Build, Choice, Parts, Pick, PowerLevel, Profile, Ref, TraitPick
from .loadout import Loadout
from .movelist import MoveList


class NotPossible(ValueError):
    """The command makes no sense for this build. The message is for the player."""


class Gone(NotPossible):
    """What the command is about has left the sheet."""


class Conflict(Exception):
    """The text was changed elsewhere since this page was drawn."""

    def __init__(self, theirs: str) -> None:
        self.theirs = theirs


class Command(Choice):
    model_config = ConfigDict(extra="ignore")

    is_cosmetic: ClassVar[bool] = False
    needs_npc: ClassVar[bool] = False

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        raise NotImplementedError

    def is_free(self, build: Build, rulebook: Rulebook) -> bool:
        """Whether an approved fighter may do this without a purchase or a rebuild."""
        return self.is_cosmetic

    def overwrites(self, build: Build) -> str | None:
        """A word to the player if this replaces a choice that their page had not shown."""
        return None


def text_digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


class Write(Command):
    """Any text. `field` is "name", "motivation_note", a profile field, "move:KEY" or "trait:ID:N" (its Nth line)."""

    do: Literal["write"] = "write"
    field: Annotated[str, StringConstraints(max_length=200)]
    value: str = ""
    was: str | None = None  # the digest of the text that the page began with
    is_cosmetic = True

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        value = self.value.replace("\r\n", "\n").strip()
        present = self.read(build, rulebook)
        if self.was is not None and present != value and text_digest(present) != self.was:
            raise Conflict(present)
        try:
            return self._written(build, value)
        except ValidationError as error:
            raise NotPossible(_why_not_text(error)) from None

    def read(self, build: Build, rulebook: Rulebook) -> str:
        if self.field.startswith("move:"):
            return _pick(build, rulebook, self.field.removeprefix("move:")).name
        if self.field.startswith("trait:"):
            return build.traits[self._trait_line(build)].note
        if self.field in ("name", "motivation_note"):
            return str(getattr(build, self.field))
        if self.field in Profile.model_fields:
            return str(getattr(build.profile, self.field))
        raise NotPossible("A fighter has no such text.")

    def _written(self, build: Build, value: str) -> Build:
        if self.field.startswith("move:"):
            return edits.change_pick(build, self.field.removeprefix("move:"), name=value)
        if self.field.startswith("trait:"):
            traits = list(build.traits)
            line = self._trait_line(build)
            traits[line] = traits[line].but(note=value)
            return build.but(traits=traits)
        if self.field in Profile.model_fields:
            return build.but(profile=build.profile.but(**{self.field: value}))
        return build.but(**{self.field: value})

    def _trait_line(self, build: Build) -> int:
        return _trait_line(build, self.field.removeprefix("trait:"))


def _why_not_text(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "string_too_long":
        return f"That is too long to save: the most is {first['ctx']['max_length']:,} characters."
    if first["type"] in ("string_too_short", "too_short"):
        return "A fighter needs a name."
    return "That has a character in it that cannot be saved."


def trait_handles(build: Build) -> list[str]:
    """A name for each trait line, "ID:N", that stays put when other traits come and go."""
    ids = [trait.id for trait in build.traits]
    return [f"{id}:{ids[:line].count(id)}" for line, id in enumerate(ids)]


def _trait_line(build: Build, handle: str) -> int:
    handles = trait_handles(build)
    if handle not in handles:
        raise Gone("That trait is no longer on the sheet.")
    return handles.index(handle)


def _pick(build: Build, rulebook: Rulebook, key: str) -> Pick:
    if pick := Loadout(build, rulebook).picks.get(key):
        return pick
    raise Gone("That maneuver is no longer on the sheet.")


def _known(id: str, rulebook: Rulebook, *sections: str) -> str:
    if not any(id in getattr(rulebook, section) for section in sections):
        raise NotPossible("That is not in this campaign's rules.")
    return id


class SetLevel(Command):
    do: Literal["level"] = "level"
    level: PowerLevel
    needs_npc = True

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return build.but(power_level=self.level, built_at_level=None)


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
        return build.but(groove=_known(self.id, rulebook, "grooves"))

    def overwrites(self, build: Build) -> str | None:
        return self._replaces("The groove", build.groove, self.id)


class SetMotivation(Choose):
    do: Literal["motivation"] = "motivation"
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return build.but(motivation=_known(self.id, rulebook, "motivations"))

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
        return build.but(foci=(*Loadout(build, rulebook).own_foci, _known(self.id, rulebook, "foci")))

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
        return build.but(foci=foci)


class Take(Command):
    do: Literal["take"] = "take"
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        loadout = Loadout(build, rulebook)
        pick = first_guess(MoveList(loadout), _known(self.id, rulebook, "maneuvers", "weapons"))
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
        _pick(build, rulebook, self.key)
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
        return edits.add_upgrade(build, _pick(build, rulebook, self.key).key, _known(self.id, rulebook, "upgrades"))


class DropUpgrade(Command):
    do: Literal["drop-upgrade"] = "drop-upgrade"
    key: Ref
    id: Ref

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return edits.remove_upgrade(build, self.key, self.id)


class AddTrait(Command):
    """One more rank of the given line, or else a new line."""

    do: Literal["add-trait"] = "add-trait"
    id: Ref
    line: str | None = None

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        traits = list(build.traits)
        if self.line is not None:
            line = _trait_line(build, self.line)
            traits[line] = traits[line].but(ranks=traits[line].ranks + 1)
        else:
            # A listed rank stands for the groove's free one first.
            loadout = Loadout(build, rulebook)
            unlisted = (loadout.free_ranks - loadout.listed_ranks)[_known(self.id, rulebook, "traits")]
            traits.append(TraitPick(id=self.id, ranks=1 + unlisted))
        return build.but(traits=traits)


class DropTrait(Command):
    do: Literal["drop-trait"] = "drop-trait"
    line: str

    def apply(self, build: Build, rulebook: Rulebook) -> Build:
        return edits.lower_trait_line(build, _trait_line(build, self.line))


AnyCommand = Annotated[
    Write
    | SetLevel
    | SetGroove
    | SetMotivation
    | SetRank
    | AddFocus
    | DropFocus
    | Take
    | Drop
    | Shape
    | AddUpgrade
    | DropUpgrade
    | AddTrait
    | DropTrait,
    Field(discriminator="do"),
]
COMMANDS: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)
