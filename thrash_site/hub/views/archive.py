"""Archiving a campaign, and bringing it back."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import services
from campaigns.access import head_gm_or_403, open_to_onlookers
from campaigns.errors import toasts_refusals
from thrash_site.hub.services import archive_campaign


@toasts_refusals
def archive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = head_gm_or_403(request, campaign_id)
    if request.method != "POST":
        return render(request, "hub/archive.html", {"member": member})
    archive_campaign(campaign=member.campaign)
    messages.success(request, f"{member.campaign} is archived.")
    return redirect("hub:home")


@open_to_onlookers
@require_POST
def unarchive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = head_gm_or_403(request, campaign_id)
    services.unarchive(campaign=member.campaign)
    messages.success(request, f"{member.campaign} is back.")
    return redirect(member.campaign)
