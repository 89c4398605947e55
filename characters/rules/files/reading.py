"""The result of reading a fighter: the build, the rules that it needs, and notices for the preview."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.rulebook import Rulebook
from campaigns.rulebook.house import HouseRules
from campaigns.rulebook.modules import modules

from ..build import Build


@dataclass(frozen=True, slots=True)
class SourceLine:
    """A line of a pasted sheet."""

    number: int
    text: str
    meanings: tuple[str, ...] = ()  # what was taken from it


@dataclass(frozen=True, slots=True)
class StatedDifference:
    """A derived value that a pasted sheet has otherwise than the rules do."""

    line: int
    label: str
    theirs: int
    ours: int
    working: str

    def __str__(self) -> str:
        return f"Line {self.line} gives {self.label} as {self.theirs}. It comes to {self.ours}: {self.working}."


@dataclass(frozen=True, slots=True)
class CurrentValue:
    """What a pasted sheet says that the fighter has at the moment: the 20 of "Health 20/36"."""

    line: int
    id: str  # "health", "ki", "super" or "destiny"
    value: int
    out_of: int | None = None  # the number after the slash

    def __str__(self) -> str:
        return f"Line {self.line} gives current {self.id.title()} as {self.value}."


@dataclass(frozen=True, slots=True)
class UnknownMove:
    """A move on a pasted sheet that the catalogue lacks. It is not in the build."""

    line: int
    name: str
    numbers: Mapping[str, int] = field(default_factory=dict)  # totals, by "ap", "av", "damage", "move", "ki", "super"
    workings: Mapping[str, str] = field(default_factory=dict)  # as written beside those, such as "Force + Kick"
    text: str = ""  # whatever else the sheet says of it

    def __str__(self) -> str:
        return f"Line {self.line} has a move that the rules do not: “{self.name}”. It can be added as homebrew."


@dataclass(frozen=True, slots=True)
class FighterFile:
    build: Build
    rulebook: Rulebook  # the base rulebook under the groove, options and homebrew that the file names
    homebrew: HouseRules = field(default_factory=HouseRules)  # as the file carries it
    notices: tuple[str, ...] = ()  # fields that were left out, and anything that had to be assumed

    understood: tuple[SourceLine, ...] = ()
    not_understood: tuple[SourceLine, ...] = ()  # of a line that was partly understood, the rest
    differences: tuple[StatedDifference, ...] = ()
    current: tuple[CurrentValue, ...] = ()  # at most one of each id
    unknown_moves: tuple[UnknownMove, ...] = ()

    def misfits(self, rulebook: Rulebook) -> tuple[str, ...]:
        """Where a campaign's rules are not those that this fighter was exported under."""
        found = []
        for section, entries in self.homebrew.entries.items():
            theirs, ours = self.rulebook.whole(section), rulebook.whole(section)
            for id in entries:
                if id not in ours:
                    found.append(f"{theirs[id].name} is homebrew that this campaign does not have.")
                elif ours[id] != theirs[id]:
                    found.append(f"{theirs[id].name} works differently in this campaign.")
        off = (modules()[id] for id in self.rulebook.options.modules if id not in rulebook.options.modules)
        return (*found, *(f"{it.name} is off in this campaign. What they have of it is kept for later." for it in off))
