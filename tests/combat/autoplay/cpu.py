"""Bots in a test that has no server: the test does their chore for them."""

from django.utils import timezone

from combat.engine.bots import Bot
from combat.models import Encounter
from combat.services import bot_scheduler, bots


def hand(fight, *keys, bot=None):
    bots.hand_over(encounter=fight, bots=dict.fromkeys(keys, bot or Bot()))
    fight.refresh_from_db()


def let_bots_move(fight, most=500):
    """Without waiting between steps. Returns how many they took."""
    due = Encounter.with_practice.filter(pk=fight.pk, bots_due__isnull=False)
    steps = 0
    while steps < most and due.update(bots_due=timezone.now()):
        bot_scheduler.move_due_bots()
        steps += 1
    fight.refresh_from_db()
    return steps
