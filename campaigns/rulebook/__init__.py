"""The game's catalogue as data: its schema, its loader, and what a campaign may change. Pure: no Django."""

from .book import SECTIONS, CatalogueError, Rulebook, core_rulebook
from .effects import FighterEffect, MoveEffect
from .formula import ATTRIBUTES, TECHNIQUES, Formula, Part, Sum
from .house import HouseRules
from .options import NEW_CAMPAIGN, Options

__all__ = [
    "ATTRIBUTES",
    "NEW_CAMPAIGN",
    "SECTIONS",
    "TECHNIQUES",
    "CatalogueError",
    "FighterEffect",
    "Formula",
    "HouseRules",
    "MoveEffect",
    "Options",
    "Part",
    "Rulebook",
    "Sum",
    "core_rulebook",
]
