"""Locks are taken in one order everywhere: the campaign, an encounter, fighters by id, a tournament."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Func, QuerySet, UUIDField

from campaigns.errors import Refused
from campaigns.models import Campaign
from characters.models import Fighter
from thrash_site import live
from thrash_site.compiled import compiled


def lock_fighters(ids: Iterable[UUID]) -> dict[UUID, Fighter]:
    rows = Fighter.objects.select_for_update(of=["self"], no_key=True).select_related("campaign")
    return {fighter.pk: fighter for fighter in rows.filter(pk__in=list(ids)).order_by("pk")}


@compiled
def _without_builds(ids: Any) -> QuerySet[Fighter]:
    wanted = Func(ids, template="(SELECT unnest(%(expressions)s::uuid[]))", output_field=UUIDField())
    rows = Fighter.objects.filter(pk__in=wanted).select_for_update(no_key=True).order_by("pk")
    return rows.only("campaign_id", "owner_id", "is_npc", "name", "health_lost", "ki_spent")


def lock_lightly(ids: list[UUID], campaign: Campaign) -> dict[UUID, Fighter]:
    """The rest of a row loads if it is asked for. Most taps in a fight need only the locks."""
    fighters = _without_builds(ids)
    for fighter in fighters:
        fighter.campaign = campaign
    return {fighter.pk: fighter for fighter in fighters}


def lock(fighter: Fighter) -> Fighter:
    """The fighter as they are now, held until the transaction ends."""
    if locked := lock_fighters([fighter.pk]).get(fighter.pk):
        return locked
    raise Refused(f"{fighter} has been deleted.")


def save(fighter: Fighter) -> None:
    """Write a locked fighter, and tell the campaign's open pages."""
    fighter.save()
    live.publish(fighter.campaign.topic)
