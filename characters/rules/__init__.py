"""The rules for fighters: builds, sheets, legality, prices and files. Pure: no Django."""

from .build import Build, ComboPart, Pick, Profile, Purchase, TraitPick
from .legality import Review, review
from .move import Move, Option
from .problems import Problem
from .sheet import Sheet, make_sheet

__all__ = [
    "Build",
    "ComboPart",
    "Move",
    "Option",
    "Pick",
    "Problem",
    "Profile",
    "Purchase",
    "Review",
    "Sheet",
    "TraitPick",
    "make_sheet",
    "review",
]
