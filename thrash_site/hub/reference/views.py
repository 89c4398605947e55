from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import member_or_404


def index(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "campaigns/base.html", {"member": member_or_404(request, campaign_id)})


def entry(request: HttpRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    return render(request, "campaigns/base.html", {"member": member_or_404(request, campaign_id)})
