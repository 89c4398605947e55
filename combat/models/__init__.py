"""Fights, who is in them, and what happened."""

from .encounter import Encounter
from .seat import Seat
from .step import Step

__all__ = ["Encounter", "Seat", "Step"]
