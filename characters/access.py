"""Permission checks. Every view of one fighter begins with one of these."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import gm_or_403, member_or_404
from campaigns.models import Member

from .models import Fighter


def _seen_by(member: Member, fighter_id: UUID) -> tuple[Member, Fighter]:
    fighter = get_object_or_404(Fighter.objects.seen_by(member).select_related("owner"), pk=fighter_id)
    fighter.campaign = member.campaign
    return member, fighter


def to_view(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> tuple[Member, Fighter]:
    """Anyone at the table. To a player, an NPC does not exist."""
    return _seen_by(member_or_404(request, campaign_id), fighter_id)


def to_run(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> tuple[Member, Fighter]:
    """The fighter's player, or the GM."""
    member, fighter = to_view(request, campaign_id, fighter_id)
    if not fighter.is_run_by(member):
        raise PermissionDenied(f"{fighter} is not your fighter.")
    return member, fighter


def as_gm(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> tuple[Member, Fighter]:
    return _seen_by(gm_or_403(request, campaign_id), fighter_id)
