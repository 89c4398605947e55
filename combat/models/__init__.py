"""Fights, who is in them, and what happened."""

from .encounter import Encounter
from .npcs import RosterNpc
from .presence import Presence
from .seat import Seat
from .step import Step

__all__ = ["Encounter", "Presence", "RosterNpc", "Seat", "Step"]
