"""Simplified NPCs and squads before they reach a fight. No Django, and no I/O beyond loading the move lists."""

from .copies import copies
from .move_lists import MoveList, at_level, move_lists

__all__ = ["MoveList", "at_level", "copies", "move_lists"]
