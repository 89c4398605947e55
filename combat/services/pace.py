"""Changing one thing about a fighter's standing orders, and choosing the pace before a fight."""

from django.db import transaction

from campaigns.errors import Refused
from campaigns.models import Member
from campaigns.services import change_settings
from combat import engine, pace
from combat.models import Encounter
from thrash_site import live
from thrash_site.accounts.models import User

from .locked import LockedFight


@transaction.atomic
def change_orders(*, encounter: Encounter, fighter: str, change: str, by: User | None) -> Encounter:
    """`change` is one of `pace.CHANGES`. It is made to the orders as they are now, so a second tap does nothing."""
    fight = LockedFight(encounter, by=by)
    orders = _orders_of(fight, fighter)
    if (changed := pace.CHANGES[change](orders)) != orders:
        fight.apply(engine.SetOrders(on=fighter, orders=changed))
    return fight.encounter


@transaction.atomic
def silence(*, encounter: Encounter, fighter: str, prompt: int, by: User | None) -> Encounter:
    """Let the open question pass, and every later one like it. That is one step, so one undo brings both back."""
    fight = LockedFight(encounter, by=by)
    orders = _orders_of(fight, fighter)
    if prompt != engine.prompt_id(fight.state, fighter):
        raise Refused("The fight has moved on since that tap, so it did not count.")
    changed = pace.silenced(orders, engine.choices(engine.with_destiny(fight.state, fight.destiny()), fighter))
    if changed is None:
        raise Refused("That question cannot be silenced.")
    fight.apply(engine.SetOrders(on=fighter, orders=changed))
    return fight.encounter


@transaction.atomic
def choose_dice(*, member: Member, own_dice: bool) -> None:
    """The quick pace rolls initiative as a fight begins, which is before anyone can reach their pad's switch."""
    Member.objects.filter(pk=member.pk).update(own_dice=own_dice)
    live.publish(member.campaign.topic)


@transaction.atomic
def answer_pace_offer(*, member: Member, accepted: bool) -> None:
    """Declining changes no setting, so an old tab cannot undo what another GM chose."""
    if accepted:
        change_settings(campaign=member.campaign, options={"quick_pace": True})
    else:
        Member.objects.filter(pk=member.pk).update(knows_quick_pace=True)
        live.publish(member.campaign.topic)


def _orders_of(fight: LockedFight, fighter: str) -> engine.Orders:
    if fighter not in fight.state.fighters:
        raise Refused("That fighter is not in this fight.")
    return fight.state.fighters[fighter].orders
