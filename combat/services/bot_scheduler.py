"""Moves bots, on a background thread: one ordinary step at a time, each in its own transaction."""

import logging

from django.db import OperationalError, transaction
from django.utils import timezone

from combat import engine
from combat.engine import bots
from combat.models import Encounter
from combat.services import LockedFight
from thrash_site import live

from . import bot_clock

logger = logging.getLogger(__name__)

BUSY = 0.05  # seconds to leave a fight to whoever has it locked


def move_due_bots() -> float | None:
    waiting = Encounter.with_practice.filter(bots_due__isnull=False).order_by("bots_due")
    soonest = waiting.values_list("bots_due", flat=True).first()
    if soonest is None:
        return None
    if (early := (soonest - timezone.now()).total_seconds()) > 0:
        return early
    with transaction.atomic():
        due = waiting.filter(bots_due__lte=timezone.now()).select_for_update(no_key=True, skip_locked=True)
        if encounter := due.only("pk").first():
            _move_or_pause(encounter)
    return 0 if encounter else BUSY


def _move_or_pause(encounter: Encounter) -> None:
    """One stuck fight must not stay at the head of the queue."""
    try:
        with transaction.atomic():
            _move(LockedFight(encounter, by=None))
    except OperationalError:
        raise
    except Exception:
        logger.exception("A bot could not move in fight %s, so its bots are paused", encounter.pk)
        Encounter.with_practice.filter(pk=encounter.pk).update(bots_due=None, bots_hold=Encounter.Hold.PAUSE)
        live.publish(encounter.topic)


def _move(fight: LockedFight) -> None:
    prompt = bot_clock.awaited(fight.seats, fight.state)
    if prompt is None or fight.encounter.campaign.archived:
        hold = Encounter.Hold.PAUSE if prompt else ""
        Encounter.with_practice.filter(pk=fight.encounter.pk).update(bots_due=None, bots_hold=hold)
        return
    fight.encounter.bot_streak += 1
    fight.apply(_decide(fight, prompt))


def _decide(fight: LockedFight, prompt: engine.Prompt) -> engine.Action:
    key = prompt.fighter
    state = engine.with_destiny(fight.state, {key: 0})  # Destiny is for people to spend
    if state.fighters[key].hidden and prompt.kind == "turn":  # when to spring the ambush is the GM's call
        return engine.action_for(state, key, "end-turn")
    bot = next(seat.bot for seat in fight.seats if seat.key == key)
    assert bot
    return bots.decide(state, key, bot, seed=f"{fight.encounter.pk} {fight.encounter.version}")
