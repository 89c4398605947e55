"""Fights, who is in them, and what happened."""

from .encounter import Encounter
from .npcs import RosterNpc
from .presence import Presence
from .seat import Seat
from .step import Step
from .tournament import MatchFight, Payout, Tournament, TournamentEntrant

__all__ = [
    "Encounter",
    "MatchFight",
    "Payout",
    "Presence",
    "RosterNpc",
    "Seat",
    "Step",
    "Tournament",
    "TournamentEntrant",
]
