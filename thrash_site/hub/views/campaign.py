from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import member_or_404


def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    return render(request, "hub/campaign.html", {"member": member, "campaign": member.campaign})
