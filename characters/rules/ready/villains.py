"""Villains for the GM, written and scaled in the same way as the quick starts."""

from functools import cache

from .loading import load
from .quick_starts import QuickStart


@cache
def villains() -> tuple[QuickStart, ...]:
    """Give one to `build_of` for a fighter at any level. None needs a weapon, so every campaign has them all."""
    return load("villains", QuickStart)
