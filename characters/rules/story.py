"""What motivations and story hooks pay and cost, and which line of a sheet is which story."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.rulebook import Rulebook

from .build import MOST_TRAITS, Build

AID_GRADES = ("aid-hint", "aid-lead", "aid-strong-lead", "aid-revelation")


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int

    @property
    def totals(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


@dataclass(frozen=True, slots=True)
class Aid:
    name: str
    summary: str
    price: int


@dataclass(frozen=True, slots=True)
class HookLine:
    """A hook as the sheet has it."""

    kind: str
    premise: str


def compel_dice(rulebook: Rulebook) -> Dice:
    return Dice(rulebook.number("compel-dice"), rulebook.number("compel-die"))


def complication_weights(rulebook: Rulebook) -> range:
    least, most = sorted((rulebook.number("complication-least"), rulebook.number("complication-most")))
    return range(least, most + 1)


def aid_grades(rulebook: Rulebook) -> dict[str, Aid]:
    numbers = (rulebook.numbers[id] for id in AID_GRADES)
    return {it.id: Aid(it.name.removeprefix("Aid: ").capitalize(), it.summary, it.value) for it in numbers}


def aid_left(spent: int, rulebook: Rulebook) -> int:
    """The Destiny that may still go on a hook that has had `spent` this session."""
    return max(0, rulebook.number("aid-limit") - spent)


def hook_lines(build: Build, rulebook: Rulebook) -> list[HookLine]:
    """One for each rank, since two of a kind are two stories."""
    picks = (pick for pick in build.traits if pick.id in rulebook.traits and rulebook.traits[pick.id].kind == "hook")
    return [HookLine(pick.id, pick.note) for pick in picks for _ in range(pick.ranks)][:MOST_TRAITS]


def pair(lines: Sequence[HookLine], current: Sequence[HookLine], former: Sequence[HookLine]) -> dict[int, int]:
    """For each line that is a known story, its place in `[*current, *former]`.

    Notes are free to edit, so a line that matches nothing word for word is a current story of its kind, reworded.
    """
    known = dict(enumerate([*current, *former]))
    pairs: dict[int, int] = {}
    for exactly in (True, False):
        for place, line in enumerate(lines):
            fits = (
                index
                for index, story in known.items()
                if (story == line if exactly else story.kind == line.kind and index < len(current))
            )
            if place not in pairs and (match := next(fits, None)) is not None:
                pairs[place] = match
                del known[match]
    return pairs
