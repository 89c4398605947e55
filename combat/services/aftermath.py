"""The GM's word on Health and Ki once a fight is over."""

from django.db import transaction

from campaigns.models import Campaign
from characters.services.vitals import restore_everyone
from combat.models import Encounter, Seat
from thrash_site import live
from thrash_site.accounts.models import User

from . import carrying
from .locked import LockedFight


@transaction.atomic
def settle(*, encounter: Encounter, key: str, use_fight: bool, by: User | None) -> Encounter:
    """Choose between what the fight left a fighter with and what their sheet says now."""
    fight = LockedFight(encounter, by=by)
    for seat in fight.seats:
        if seat.key == key and seat.carry == Seat.Carry.DISPUTED:
            if use_fight:
                carrying.set_wear(fight.fighters[key], carrying.wear_in(fight.state, key))
            seat.carry = Seat.Carry.CARRIED if use_fight else Seat.Carry.DROPPED
            seat.save(update_fields=["carry"])
            live.publish(encounter.campaign.topic)
    return fight.encounter


@transaction.atomic
def restore_after_fights(*, campaign: Campaign) -> int:
    """Restore everyone, which also answers any open question of whose Health counts. Returns how many needed it."""
    restored = restore_everyone(campaign=campaign)
    Seat.objects.filter(encounter__campaign=campaign, carry=Seat.Carry.DISPUTED).update(carry=Seat.Carry.DROPPED)
    live.publish(campaign.topic)
    return restored
