"""Fighters and advice that come with the game: quick starts and style guides."""

from .quick_starts import NotOffered, QuickStart, quick_start, quick_starts
from .styles import StyleGuide, style_guides

__all__ = ["NotOffered", "QuickStart", "StyleGuide", "quick_start", "quick_starts", "style_guides"]
