from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.errors import refusals_on, toasts_refusals
from combat import access
from combat.forms.bots import BotHandOverForm
from combat.services import bots
from combat.views.replies import done
from thrash_site.forms import posted


def hand_over(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    fight_context = access.to_direct(request, campaign_id, fight_id)
    form = BotHandOverForm(posted(request), fight_context)
    if form.is_valid():
        with refusals_on(form):
            return done(request, bots.hand_over(encounter=fight_context.encounter, bots=form.changes))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "combat/bots/hand_over.html", {"form": form, "url": request.path}, status=status)


@require_POST
@toasts_refusals
def take_over(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> HttpResponse:
    """A player who turns up need not wait for the GM."""
    fight_context = access.to_run(request, campaign_id, fight_id, key)
    return done(request, bots.hand_over(encounter=fight_context.encounter, bots={key: None}))


@require_POST
@toasts_refusals
def pause(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    encounter = access.to_direct(request, campaign_id, fight_id).encounter
    return done(request, bots.pause(encounter=encounter, paused=request.POST.get("paused") == "yes"))
