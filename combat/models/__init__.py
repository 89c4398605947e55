"""Fights, who is in them, and what happened."""

from .encounter import Encounter
from .npcs import RosterNpc
from .seat import Seat
from .step import Step

__all__ = ["Encounter", "RosterNpc", "Seat", "Step"]
