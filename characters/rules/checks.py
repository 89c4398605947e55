"""Checks outside a fight. A total is an Action Value plus a d10."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from campaigns.rulebook import Rulebook, Sum
from campaigns.rulebook.formula import Part

from .sheet import Sheet
from .story import Dice

D10 = Dice(1, 10)
DIFFICULTIES = ("trivial", "easy", "average", "difficult", "very-difficult", "legendary")


@dataclass(frozen=True, slots=True)
class TraitModifier:
    """A skill, edge or flaw that may count on a check. The table decides whether it does."""

    key: str
    line: str  # of the sheet; one line counts once
    name: str
    value: int
    hint: str


@dataclass(frozen=True, slots=True)
class Outcome:
    success: bool
    points: int  # Success Points; 0 on a failure


@dataclass(frozen=True, slots=True)
class Teamwork:
    leader: int  # a place in the rolls
    shares: tuple[int, ...]  # what each roll adds to the leader's
    total: int


def target_numbers(rulebook: Rulebook) -> dict[str, int]:
    return {difficulty: rulebook.number(f"tn-{difficulty}") for difficulty in DIFFICULTIES}


def trait_modifiers(sheet: Sheet, rulebook: Rulebook) -> list[TraitModifier]:
    """An edge or flaw with no number at all is there for the story, so it sways a check one way or the other."""
    sway = {"edge": rulebook.number("check-sway"), "flaw": -rulebook.number("check-sway")}
    seen: Counter[str] = Counter()
    found = []
    for line in sheet.traits:
        trait, key = rulebook.traits[line.id], f"{line.id}:{seen[line.id]}"
        seen[line.id] += 1
        hint = line.note or trait.summary
        if value := line.bonus or (0 if trait.effects else sway.get(trait.kind, 0) * line.ranks):
            found.append(TraitModifier(key, key, line.name, value, hint))
        if trait.narrow_bonus:
            found.append(
                TraitModifier(f"{key}:narrow", key, f"{line.name}, just one", trait.narrow_bonus * line.ranks, hint)
            )
    for each in (each for panel in sheet.panels for each in panel.lines if each.sway):
        found.append(TraitModifier(f"panel:{each.name}", f"panel:{each.name}", each.name, each.sway, each.text))
    return sorted(found, key=lambda each: each.value < 0)


def action_value(sheet: Sheet, rulebook: Rulebook, attribute: str, picked: Container[str]) -> Sum:
    rank = sheet.attributes[attribute]
    counted = {each.line: each for each in trait_modifiers(sheet, rulebook) if each.key in picked}
    parts = (Part.named(each.name, each.value) for each in counted.values())
    return Sum.of(Part.named(rulebook.attributes[attribute].name, rank), *parts)


def attribute_in(working: str, rulebook: Rulebook) -> str:
    """The attribute that the working of an `action_value` begins with, or "" if it has been renamed since."""
    return next((id for id, each in rulebook.attributes.items() if working.startswith(f"{each.name} ")), "")


def dig_room(bare_total: int, dug: int, each: int, rulebook: Rulebook) -> int:
    """How much more Destiny a roll can take, when a point adds `each`."""
    return max(0, (max(rulebook.number("dig-cap"), bare_total) - dug) // each)


def dig_needed(short_by: int, each: int) -> int:
    return max(0, -(-short_by // each))


def against(total: int, target_number: int) -> Outcome:
    return Outcome(total >= target_number, max(0, total - target_number))


def opposed(total: int, rival_total: int) -> Outcome:
    """A tie is a success for neither."""
    return Outcome(total > rival_total, max(0, total - rival_total))


def teamwork(avs: Sequence[int], totals: Sequence[int], target_number: int, helper_share: int) -> Teamwork:
    """The best Action Value leads, whoever rolled first. Each helper adds a share of their own Success Points."""
    leader = avs.index(max(avs))
    shares = tuple(
        0 if place == leader else against(total, target_number).points // helper_share
        for place, total in enumerate(totals)
    )
    return Teamwork(leader, shares, totals[leader] + sum(shares))


def extended(rolls: Iterable[Outcome], goal: int) -> Outcome:
    """The points so far, and whether they have reached the goal."""
    points = sum(outcome.points for outcome in rolls)
    return Outcome(points >= goal, points)
