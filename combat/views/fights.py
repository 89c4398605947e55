"""The campaign's fights: live, prepared and past."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns.access import gm_or_403, member_or_404
from campaigns.models import Member
from combat import services
from combat.models import Encounter, Seat
from thrash_site import live
from thrash_site.htmx import HtmxRequest

from .replies import who_is_restored

PAGE = 20


def _board(request: HttpRequest, member: Member) -> dict[str, Any]:
    seats = Seat.objects.filter(encounter=OuterRef("pk"))
    fights = Encounter.objects.listed_for(member).annotate(
        is_mine=Exists(seats.filter(fighter__owner=member.user_id)),
        is_disputed=Exists(seats.filter(carry=Seat.Carry.DISPUTED)),
    )
    current = fights.exclude(status=Encounter.Status.OVER)
    past = fights.filter(status=Encounter.Status.OVER).order_by("-ended")
    board: dict[str, Any] = {
        "live": [fight for fight in current if fight.is_live],
        "prepared": [fight for fight in current if fight.is_prepared],
        "page": Paginator(past, PAGE).get_page(request.GET.get("page")),
    }
    if member.is_gm:
        board["hurt"] = member.campaign.fighters.hurt().exclude(seats__is_live=True).values_list("name", flat=True)
    return {"member": member, **board}


def fights(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "combat/fights.html", _board(request, member_or_404(request, campaign_id)))


def stream(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = member_or_404(request, campaign_id)

    def update(after: int) -> live.Update:
        board = _board(request, member_or_404(request, campaign_id))
        return live.Update(regions={"board": render_to_string("combat/fights.html#board", board)})

    audience = (member.pk, request.GET.get("page"))
    return live.stream(request, topics=[member.campaign.topic], audience=audience, render=update)


@require_POST
def restore(request: HtmxRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    services.restore_after_fights(campaign=member.campaign)
    text = who_is_restored(member.campaign)
    if request.htmx:
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
        return trigger_client_event(response, "toast", {"text": text, "kind": "success"})
    messages.success(request, text)
    return redirect("combat:fights", campaign_id)
