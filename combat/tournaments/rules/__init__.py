"""Brackets as pure functions. No Django, no I/O.

A bracket is never stored. `draw(plan, fights)` works it out from who entered and the fights so far, so a correction is
a change to that list, and `bracket.struck` is whatever no longer fits. Entrants are known by their seed, from 1.
An entrant may be a team. Its order is no part of a bracket, which knows only those who have stepped in.
"""

from .bracket import Bracket, WinLoss
from .formats import draw
from .matches import Match
from .plan import LARGEST_TEAM, LIMITS, Corner, Fight, Format, Plan, TeamMember
from .prizes import Prize, prizes
from .standings import Standing

__all__ = [
    "LARGEST_TEAM",
    "LIMITS",
    "Bracket",
    "Corner",
    "Fight",
    "Format",
    "Match",
    "Plan",
    "Prize",
    "Standing",
    "TeamMember",
    "WinLoss",
    "draw",
    "prizes",
]
