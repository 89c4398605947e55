"""After a fight: the GM settles disputed Health and Ki, or restores everyone."""

from django.db import transaction

from campaigns.errors import Refused
from campaigns.models import Campaign
from characters.models import FighterQuerySet
from characters.services.vitals import restore_everyone
from combat.models import Encounter, Seat
from thrash_site import live
from thrash_site.accounts.models import User

from . import carry_over
from .locked import LockedFight


@transaction.atomic
def settle(*, encounter: Encounter, key: str, use_fight: bool, by: User | None) -> Encounter:
    """Choose between what the fight left a fighter with and what their sheet says now."""
    fight = LockedFight(encounter, by=by)
    wanted = Seat.Carry.CARRIED if use_fight else Seat.Carry.DROPPED
    for seat in (seat for seat in fight.seats if seat.key == key and seat.carry != wanted):
        if seat.carry != Seat.Carry.DISPUTED:
            raise Refused(f"{seat.name}’s Health and Ki are no longer in question, so that tap changed nothing.")
        if use_fight:
            carry_over.set_wear(fight.fighters[key], carry_over.wear_in(fight.state, key))
        seat.carry = wanted
        seat.save(update_fields=["carry"])
        live.publish(encounter.campaign.topic)
    return fight.encounter


def in_live_fights(campaign: Campaign) -> FighterQuerySet:
    """Their Health and Ki are the fight's until it ends."""
    return campaign.fighters.filter(seats__is_live=True)


@transaction.atomic
def restore_after_fights(*, campaign: Campaign) -> int:
    """Restore everyone who is not in a live fight, and return how many needed it.

    That also answers any open question of whose Health counts.
    """
    restored = restore_everyone(campaign=campaign, but_for=[each.pk for each in in_live_fights(campaign)])
    Seat.objects.filter(encounter__campaign=campaign, carry=Seat.Carry.DISPUTED).update(carry=Seat.Carry.DROPPED)
    live.publish(campaign.topic)
    return restored
