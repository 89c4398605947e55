"""Healing by the rules, for tables that do not restore everyone after each fight."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from campaigns.idempotency import first_time
from campaigns.models import Campaign
from campaigns.rulebook.alphabet import alphabetical
from characters.models import Fighter, FighterQuerySet
from characters.services.locks import lock_fighters
from characters.services.vitals import set_vitals
from combat import engine
from combat.engine.rest import Pools, rested
from thrash_site import live


def able_to_rest(campaign: Campaign) -> FighterQuerySet:
    return campaign.fighters.in_play().hurt().exclude(seats__is_live=True)


def after_rest(fighter: Fighter, minutes: int) -> Pools:
    pools, rulebook = Pools(fighter.health, fighter.ki, fighter.reserve), fighter.rulebook
    reserves = rulebook.options.reserve_health
    return rested(fighter.sheet, pools, engine.Rules.of(rulebook), minutes=minutes, reserves=reserves)


def _healing(fighter: Fighter, after: Pools) -> str:
    pools = {
        "Health": (fighter.health, after.health),
        "Ki": (fighter.ki, after.ki),
        "Reserve": (fighter.reserve, after.reserve),
    }
    changes = ", ".join(f"{name} {was} → {now}" for name, (was, now) in pools.items() if was != now)
    return changes and f"{fighter}: {changes}"


@transaction.atomic
def rest(*, campaign: Campaign, fighters: Iterable[Fighter], minutes: int, key: UUID) -> None:
    """Time passes, whether or not anyone heals. The table's log leaves out the NPCs."""
    if not first_time(key):
        return
    told = []
    for fighter in lock_fighters(each.pk for each in fighters).values():
        pools = after_rest(fighter, minutes)
        told.append("" if fighter.is_npc else _healing(fighter, pools))
        set_vitals(fighter=fighter, health=pools.health, ki=pools.ki, reserve=pools.reserve)
    healing = "\n".join(sorted(filter(None, told), key=alphabetical))
    campaign.rests.create(minutes=minutes, healing=healing, session=campaign.next_session)
    live.publish(campaign.topic)
