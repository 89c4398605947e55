"""Healing by the rules, for tables that do not restore everyone after each fight."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from campaigns.models import Campaign
from campaigns.once import first_time
from characters.models import Fighter, FighterQuerySet
from characters.services.locks import lock_fighters
from characters.services.vitals import set_vitals
from combat import engine
from combat.engine.rest import Pools, rested


def able_to_rest(campaign: Campaign) -> FighterQuerySet:
    return campaign.fighters.in_play().hurt().exclude(seats__is_live=True)


def after_rest(fighter: Fighter, minutes: int) -> Pools:
    pools, rulebook = Pools(fighter.health, fighter.ki, fighter.reserve), fighter.rulebook
    reserves = rulebook.options.reserve_health
    return rested(fighter.sheet, pools, engine.Rules.of(rulebook), minutes=minutes, reserves=reserves)


@transaction.atomic
def rest(*, fighters: Iterable[Fighter], minutes: int, key: UUID) -> None:
    if first_time(key):
        for fighter in lock_fighters(each.pk for each in fighters).values():
            pools = after_rest(fighter, minutes)
            set_vitals(fighter=fighter, health=pools.health, ki=pools.ki, reserve=pools.reserve)
