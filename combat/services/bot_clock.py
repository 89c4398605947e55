"""When a fight's bots move next. `LockedFight` keeps this in step with every write."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from combat import engine
from combat.engine.hiding import only_hidden_foes
from combat.models import Encounter, Seat
from thrash_site import background

LONGEST_STREAK = 1000  # steps; bots that cannot hurt each other would otherwise fill the disk
STEPS_IN_A_ROUND = 2  # for a fighter with nobody to fight: initiative, and the end of their turn
INITIATIVE_PACE = 0.25  # of the usual pace, for an initiative roll, which nobody needs time to read


def awaited(seats: Iterable[Seat], state: engine.State) -> engine.Prompt | None:
    """The first open question that is a bot's to answer."""
    automatic = {seat.key for seat in seats if seat.bot_strength}
    return next((prompt for prompt in engine.prompts(state) if prompt.fighter in automatic), None)


def after_step(encounter: Encounter, seats: list[Seat], state: engine.State, *, undo: bool, played: bool) -> None:
    """An undo holds the bots, or one would at once redo it. They go on once somebody has `played`."""
    if undo and any(seat.bot_strength for seat in seats):
        encounter.bots_hold = encounter.bots_hold or Encounter.Hold.UNDO
    elif played and encounter.bots_hold == Encounter.Hold.UNDO:
        encounter.bots_hold = ""
    if encounter.bot_streak >= LONGEST_STREAK:
        encounter.bots_hold = Encounter.Hold.PAUSE
    set_bots_due(encounter, seats, state)


def set_bots_due(encounter: Encounter, seats: Iterable[Seat], state: engine.State) -> None:
    """The caller holds the encounter's lock, and saves it."""
    encounter.bots_due = None
    if not encounter.bots_hold and (prompt := awaited(seats, state)) and not _waits_for_gm(encounter, state):
        pace = settings.BOT_PACE * (INITIATIVE_PACE if prompt.kind == "initiative" else 1)
        encounter.bots_due = timezone.now() + timedelta(seconds=pace)
        background.wake("bots")


def _waits_for_gm(encounter: Encounter, state: engine.State) -> bool:
    """With only hidden foes left, bots take no more than a round's steps after the last one by a person."""
    return encounter.bot_streak >= STEPS_IN_A_ROUND * len(state.standing()) and bool(only_hidden_foes(state))
