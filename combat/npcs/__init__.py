"""Simplified NPCs and squads before they reach a fight. No Django, and no I/O beyond loading the move lists."""

from .copies import copies
from .move_lists import NpcMoveList, at_level, move_lists

__all__ = ["NpcMoveList", "at_level", "copies", "move_lists"]
