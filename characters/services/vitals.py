"""Health and Ki between fights."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction

from campaigns.models import Campaign
from characters.models import Fighter

from .locks import lock, lock_fighters, save


@transaction.atomic
def set_vitals(*, fighter: Fighter, health: int, ki: int, reserve: int | None = None) -> None:
    fighter = lock(fighter)
    fighter.health_lost = max(0, fighter.sheet.health.total - max(0, health))
    fighter.ki_spent = max(0, fighter.sheet.ki.total - max(0, ki))
    if reserve is not None:
        fighter.reserve_spent = max(0, fighter.full_reserve - max(0, reserve))
    save(fighter)


@transaction.atomic
def restore_everyone(*, campaign: Campaign, but_for: Collection[UUID] = ()) -> int:
    """Full Health and Ki for the whole campaign, `but_for` these fighters. Returns how many needed it."""
    hurt = lock_fighters(campaign.fighters.hurt().exclude(pk__in=but_for).values_list("pk", flat=True))
    for fighter in hurt.values():
        fighter.health_lost = fighter.ki_spent = fighter.reserve_spent = 0
        save(fighter)
    return len(hurt)
