"""What every command is, and the look-ups that they share."""

from hashlib import sha256
from typing import ClassVar

from pydantic import ConfigDict

from campaigns.rulebook import Rulebook

from ..build import Build, BuildPart, Pick
from ..loadout import Loadout


class NotPossible(ValueError):
    """The command makes no sense for this build. The message is for the player."""


class Gone(NotPossible):
    """What the command is about has left the sheet."""


class Conflict(Exception):
    """The text was changed elsewhere since this page was drawn."""

    def __init__(self, theirs: str) -> None:
        self.theirs = theirs


class Command(BuildPart):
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


def trait_handles(build: Build) -> list[str]:
    """A name for each trait line, "ID:N", that stays put when other traits come and go."""
    ids = [trait.id for trait in build.traits]
    return [f"{id}:{ids[:line].count(id)}" for line, id in enumerate(ids)]


def trait_line(build: Build, handle: str) -> int:
    handles = trait_handles(build)
    if handle not in handles:
        raise Gone("That trait is no longer on the sheet.")
    return handles.index(handle)


def pick_at(build: Build, rulebook: Rulebook, key: str) -> Pick:
    if pick := Loadout(build, rulebook).picks.get(key):
        return pick
    raise Gone("That maneuver is no longer on the sheet.")


def known(id: str, rulebook: Rulebook, *sections: str) -> str:
    if not any(id in getattr(rulebook, section) for section in sections):
        raise NotPossible("That is not in this campaign's rules.")
    return id
