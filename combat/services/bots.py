"""Handing fighters to bots, taking them back, and pausing."""

from collections.abc import Mapping

from django.db import transaction

from combat.engine.bots import Bot
from combat.models import Encounter
from combat.services import LockedFight
from thrash_site import live

from . import bot_clock


@transaction.atomic
def hand_over(*, encounter: Encounter, bots: Mapping[str, Bot | None]) -> Encounter:
    """By fighter's key; None gives one back to a person. This is no step of the fight, so an undo leaves it be."""
    fight = LockedFight(encounter, by=None)
    for seat in fight.seats:
        if seat.key in bots:
            seat.bot = bots[seat.key]
            seat.save(update_fields=["bot_strength", "bot_temperament"])
    live.publish(encounter.campaign.topic)
    return _held(fight, fight.encounter.bots_hold if any(seat.bot for seat in fight.seats) else "")


@transaction.atomic
def pause(*, encounter: Encounter, paused: bool = True) -> Encounter:
    return _held(LockedFight(encounter, by=None), Encounter.Hold.PAUSE if paused else "")


def _held(fight: LockedFight, hold: str) -> Encounter:
    encounter = fight.encounter
    encounter.bots_hold, encounter.bot_streak = hold, 0
    bot_clock.set_bots_due(encounter, fight.seats, fight.state)
    encounter.save(update_fields=["bots_hold", "bot_streak", "bots_due"])
    live.publish(encounter.topic)
    return encounter
