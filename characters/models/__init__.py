"""Fighters, and everything that is kept about them."""

from .awards import SessionAward
from .checks import Check, CheckQuerySet, Rest, Roll
from .fighter import Fighter, FighterQuerySet, Portrait
from .growth import Snapshot, Wish
from .ledger import LedgerEntry
from .printout import Printout
from .story import Beat, BeatQuerySet, Hook, HookQuerySet

__all__ = [
    "Beat",
    "BeatQuerySet",
    "Check",
    "CheckQuerySet",
    "Fighter",
    "FighterQuerySet",
    "Hook",
    "HookQuerySet",
    "LedgerEntry",
    "Portrait",
    "Printout",
    "Rest",
    "Roll",
    "SessionAward",
    "Snapshot",
    "Wish",
]
