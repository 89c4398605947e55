"""Who may? Every view in a campaign opens with one of these."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from .models import Member


def member_or_404(request: HttpRequest, campaign_id: UUID) -> Member:
    """The viewer's seat. To an outsider a campaign does not exist."""
    seats = Member.objects.select_related("campaign", "user")
    return get_object_or_404(seats, campaign_id=campaign_id, user_id=request.user.pk)


def gm_or_403(request: HttpRequest, campaign_id: UUID) -> Member:
    member = member_or_404(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return member
