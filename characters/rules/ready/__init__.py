"""Fighters and advice that come with the game: quick starts, villains and style guides."""

from .quick_starts import NotOffered, QuickStart, build_of, quick_start, quick_starts, renamed, villains
from .styles import StyleGuide, style_guides

__all__ = [
    "NotOffered",
    "QuickStart",
    "StyleGuide",
    "build_of",
    "quick_start",
    "quick_starts",
    "renamed",
    "style_guides",
    "villains",
]
