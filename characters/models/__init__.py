"""Fighters, and everything that is kept about them."""

from .fighter import Fighter, FighterQuerySet, Portrait
from .growth import Snapshot, Wish
from .ledger import LedgerEntry

__all__ = [
    "Fighter",
    "FighterQuerySet",
    "LedgerEntry",
    "Portrait",
    "Snapshot",
    "Wish",
]
