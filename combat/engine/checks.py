"""Checks outside a fight. A total is an Action Value plus a d10."""

from collections.abc import Iterable
from dataclasses import dataclass

from .setup import Rules

DIFFICULTIES = ("trivial", "easy", "average", "difficult", "very-difficult", "legendary")


@dataclass(frozen=True, slots=True)
class Outcome:
    success: bool
    points: int  # Success Points; 0 on a failure


def target_numbers(rules: Rules) -> dict[str, int]:
    return {difficulty: rules[f"tn-{difficulty}"] for difficulty in DIFFICULTIES}


def against(total: int, target_number: int) -> Outcome:
    return Outcome(total >= target_number, max(0, total - target_number))


def opposed(total: int, rival_total: int) -> Outcome:
    """A tie is a success for neither."""
    return Outcome(total > rival_total, max(0, total - rival_total))


def help_from(helpers: Iterable[Outcome], rules: Rules) -> int:
    """What the helpers in a cooperative check add to the leader's total."""
    return sum(outcome.points // rules["helper-share"] for outcome in helpers)


def extended(rolls: Iterable[Outcome], goal: int) -> Outcome:
    """The points so far, and whether they have reached the goal."""
    points = sum(outcome.points for outcome in rolls)
    return Outcome(points >= goal, points)
