"""Who may? Every view of one fight opens with one of these."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import gm_or_403, member_or_404
from campaigns.models import Member
from thrash_site.compiled import compiled

from .models import Encounter
from .models.encounter import EncounterQuerySet
from .selectors import FightContext, only_or_404, require_in_sight
from .services.locked import LockedFight


@compiled
def _fights_to_act_in(campaign_id: Any, user_id: Any, fight_id: Any) -> EncounterQuerySet:
    fights = Encounter.with_practice.open_to(campaign_id, user_id).begun()
    return fights.filter(pk=fight_id).select_for_update(no_key=True)


def _at(member: Member, fights: EncounterQuerySet, fight_id: UUID) -> FightContext:
    encounter = get_object_or_404(fights.begun(), pk=fight_id)
    encounter.campaign = member.campaign
    return FightContext(member, encounter)


def to_watch(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> FightContext:
    member = member_or_404(request, campaign_id)
    return _at(member, Encounter.with_practice.seen_by(member), fight_id)


def _running(fight_context: FightContext, key: str) -> FightContext:
    fighter = fight_context.fighter_or_404(key)
    if not fight_context.viewer.plays(key):
        raise PermissionDenied(f"{fighter.name} is not your fighter.")
    return fight_context


def to_run(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> FightContext:
    """That fighter's player, or the GM."""
    return _running(to_watch(request, campaign_id, fight_id), key)


def to_act(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> tuple[FightContext, LockedFight]:
    """`to_run` inside a transaction, under the fight's locks, so that a tap reads the fight only once."""
    member = member_or_404(request, campaign_id)
    encounter = only_or_404(_fights_to_act_in(member.campaign_id, member.user_id, fight_id))
    require_in_sight(member, encounter)
    encounter.campaign = member.campaign
    fight_context, fight = FightContext(member, encounter), LockedFight(encounter, by=member.user, locked=True)
    fight_context.seats = {seat.key: seat for seat in fight.seats}
    return _running(fight_context, key), fight


def to_direct(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> FightContext:
    member = gm_or_403(request, campaign_id)
    return _at(member, Encounter.objects.seen_by(member), fight_id)


def to_plan(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> tuple[Member, Encounter]:
    """The GM, at a fight that may not have begun."""
    member = gm_or_403(request, campaign_id)
    return member, get_object_or_404(Encounter.objects.seen_by(member), pk=fight_id)
