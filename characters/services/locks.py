"""Locks are taken in one order everywhere: the campaign, an encounter, fighters by id, a tournament."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.errors import Refused
from characters.models import Fighter
from thrash_site import live


def lock_fighters(ids: Iterable[UUID]) -> dict[UUID, Fighter]:
    rows = Fighter.objects.select_for_update(of=["self"], no_key=True).select_related("campaign")
    return {fighter.pk: fighter for fighter in rows.filter(pk__in=list(ids)).order_by("pk")}


def lock(fighter: Fighter) -> Fighter:
    """The fighter as they are now, held until the transaction ends."""
    if locked := lock_fighters([fighter.pk]).get(fighter.pk):
        return locked
    raise Refused(f"{fighter} has been deleted.")


def save(fighter: Fighter) -> None:
    """Write a locked fighter, and tell the campaign's open pages."""
    fighter.save()
    live.publish(fighter.campaign.topic)
