"""Putting a campaign away, and bringing it back."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import services
from campaigns.access import head_gm_or_403, open_to_onlookers
from campaigns.errors import Refused, toasts_refusals
from campaigns.models import Campaign
from campaigns.services import lock_campaign


@transaction.atomic
def _archive_at_peace(campaign: Campaign) -> None:
    """A fight left open would call everyone to a page on which nobody can act."""
    if fight := lock_campaign(campaign).encounters.live().first():
        raise Refused(f"{fight} is still going on. End it first.")
    services.archive(campaign=campaign)


@toasts_refusals
def archive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = head_gm_or_403(request, campaign_id)
    if request.method != "POST":
        return render(request, "hub/archive.html", {"member": member})
    _archive_at_peace(member.campaign)
    messages.success(request, f"{member.campaign} is archived.")
    return redirect("hub:home")


@open_to_onlookers
@require_POST
def unarchive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = head_gm_or_403(request, campaign_id)
    services.unarchive(campaign=member.campaign)
    messages.success(request, f"{member.campaign} is back.")
    return redirect(member.campaign)
