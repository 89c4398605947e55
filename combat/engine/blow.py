"""One hit, block or crash on a fighter, between being worked out and being dealt. `hits` does both."""

from dataclasses import dataclass
from typing import Literal

from campaigns.rulebook import Sum

from .state import Attack

Outcome = Literal["hit", "blocked", "defended", "grazed", "intercepted", "crash"]


@dataclass(slots=True)
class Blow:
    """What is about to be done to a fighter. A module may change the last four."""

    kind: Outcome
    on: str
    by: str | None  # None for a crash
    attack: Attack | None  # None for a crash or an intercept
    points: int  # by how much the winning roll won; 0 is a tie
    soaked: int  # what hardening has taken off `damage`
    damage: Sum  # to Health. A hit that does none does not knock down or back
    absorbed: int = 0  # by something that stands in front of Health
    buffer: str = ""  # that thing's name, if screens and odds should count what it absorbs
    text: str = ""  # for the log, in place of the usual words
