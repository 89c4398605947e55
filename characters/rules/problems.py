"""What can be wrong with a build."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

Code = Literal[
    "attribute-points",
    "technique-points",
    "character-points",
    "rank-cap",
    "rank-minimum",
    "special-count",
    "super-count",
    "support-count",
    "foci-count",
    "technique-required",
    "upgrade-count",
    "upgrade-fit",
    "stack-cap",
    "combo-budget",
    "combo-repeat",
    "combo-part",
    "banned",
    "prerequisite",
    "unknown-id",
]
# The builder's steps, so that each problem can point to where it is mended.
Step = Literal["concept", "motivation", "attributes", "foci", "techniques", "maneuvers", "traits", "profile"]


@dataclass(frozen=True, slots=True)
class Problem:
    code: Code
    message: str
    step: Step
    subject: str = ""  # the key or id that it is about

    @property
    def ref(self) -> str:
        """The key under which a GM allows this problem. Unlike the message, it stays the same after a rename."""
        return f"{self.code}/{self.subject}"


@dataclass(frozen=True, slots=True)
class Reminder:
    """Something left undone, which never makes a fighter illegal."""

    message: str
    step: Step


def unknown(what: str, id: str, known: Iterable[str], step: Step, subject: str = "") -> Problem:
    nearest = get_close_matches(id, list(known), n=1, cutoff=0.5)
    hint = f" Did you mean “{nearest[0]}”?" if nearest else ""
    return Problem("unknown-id", f"There is no {what} “{id}”.{hint}", step, subject or id)


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
