"""Who may open a fight, and who may act in it. Every view of one fight starts here. Nothing here takes a lock."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import actor_or_403, gm_or_403, member_or_404
from campaigns.models import Member
from thrash_site.compiled import compiled

from .models import Encounter
from .models.encounter import EncounterQuerySet
from .selectors import FightContext


def _begun_fight(member: Member, fights: EncounterQuerySet, fight_id: UUID) -> FightContext:
    encounter = get_object_or_404(fights.begun(), pk=fight_id)
    encounter.campaign = member.campaign
    return FightContext(member, encounter)


def to_watch(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> FightContext:
    """Any member who may see the fight."""
    member = member_or_404(request, campaign_id)
    return _begun_fight(member, Encounter.with_practice.seen_by(member), fight_id)


def _require_player(fight_context: FightContext, key: str) -> FightContext:
    fighter = fight_context.fighter_or_404(key)
    if not fight_context.viewer.plays(key):
        raise PermissionDenied(f"{fighter.name} is not your fighter.")
    return fight_context


def to_run(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> FightContext:
    """That fighter's player, or the GM."""
    return _require_player(to_watch(request, campaign_id, fight_id), key)


@compiled
def _fights_with_seat(campaign_id: Any, fight_id: Any, key: Any) -> QuerySet[Encounter]:
    return Encounter.objects.live().filter(campaign=campaign_id, pk=fight_id, seats__key=key).only("pk")


@compiled
def _fights_with_own_seat(campaign_id: Any, fight_id: Any, key: Any, user_id: Any) -> QuerySet[Encounter]:
    fights = Encounter.objects.live().filter(campaign=campaign_id, pk=fight_id).only("pk")
    return fights.filter(seats__key=key, seats__fighter__owner=user_id)


def to_tap(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> tuple[Member, Encounter]:
    """The same people as `to_run`, for a view that leaves reading the fight to a service.

    A seat in a live fight settles it with one query. A practice, or a refusal, takes the checks of `to_run`.
    """
    member = actor_or_403(request, campaign_id)
    seat = (campaign_id, fight_id, key)
    if found := _fights_with_seat(*seat) if member.is_gm else _fights_with_own_seat(*seat, member.user_id):
        return member, found[0]
    fight_context = _begun_fight(member, Encounter.with_practice.seen_by(member), fight_id)
    return member, _require_player(fight_context, key).encounter


def to_direct(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> FightContext:
    """The GM, at a real fight that has begun."""
    member = gm_or_403(request, campaign_id)
    return _begun_fight(member, Encounter.objects.seen_by(member), fight_id)


def to_plan(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> tuple[Member, Encounter]:
    """The GM, at a fight that may not have begun."""
    member = gm_or_403(request, campaign_id)
    return member, get_object_or_404(Encounter.objects.seen_by(member), pk=fight_id)
