"""What is chosen about the pace before a fight."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns.access import actor_or_403, gm_or_403
from campaigns.errors import toasts_refusals
from combat.services import pace


@require_POST
def choose_dice(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    pace.choose_dice(member=actor_or_403(request, campaign_id), own_dice="own_dice" in request.POST)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
@toasts_refusals
def answer_offer(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    accepted = request.POST.get("answer") == "yes"
    pace.answer_pace_offer(member=gm_or_403(request, campaign_id), accepted=accepted)
    text = "The quick pace is on from the next fight." if accepted else "It is in Settings, should you want it."
    return trigger_client_event(HttpResponse(status=HTTPStatus.NO_CONTENT), "toast", {"text": text, "kind": "success"})
