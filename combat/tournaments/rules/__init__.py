"""Brackets as pure functions. No Django, no I/O.

A bracket is never stored. `draw(plan, fights)` works it out from who entered and the fights so far, so a correction is
a change to that list, and `bracket.struck` is whatever no longer fits. Entrants are known by their seed, from 1.
"""

from .bracket import Bracket, WinLoss
from .formats import draw
from .matches import Match
from .plan import LIMITS, Corner, Fight, Format, Plan
from .prizes import Prize, prizes
from .standings import Standing

__all__ = [
    "LIMITS",
    "Bracket",
    "Corner",
    "Fight",
    "Format",
    "Match",
    "Plan",
    "Prize",
    "Standing",
    "WinLoss",
    "draw",
    "prizes",
]
