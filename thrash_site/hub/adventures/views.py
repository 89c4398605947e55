"""The ready adventure's page, where the GM adds it to the campaign and hands out its hooks."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import gm_or_403
from campaigns.errors import Refused, toasts_refusals
from characters.models import Hook
from thrash_site.hub.scenes.selectors import party_of

from . import services
from .content import adventure
from .forms import HandOutForm


def page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    story, party = adventure(), party_of(member.campaign)
    held = list(Hook.objects.filter(fighter__in=party).select_related("fighter"))
    context = {
        "member": member,
        "adventure": story,
        "villains": [(name, each.look) for name, each in story.npcs.items() if each.moves],
        "plot": member.campaign.notes.filter(title=story.name).first(),
        "party": party,
        "hooks": [(hook, [each.fighter for each in held if each.premise == hook.premise]) for hook in story.hooks],
    }
    return render(request, "hub/adventures/adventure.html", context)


@require_POST
@toasts_refusals
def start(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    first = services.start_adventure(member=gm_or_403(request, campaign_id))
    messages.success(request, f"{adventure().name} begins in session {first}.")
    return redirect("hub:run_sheet", campaign_id, first)


@require_POST
@toasts_refusals
def hand_out(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    form = HandOutForm(request.POST, campaign=member.campaign)
    if not form.is_valid():
        raise Refused("Pick a fighter who is in play.")
    hook, fighter = adventure().hooks[form.cleaned_data["hook"]], form.party[form.cleaned_data["fighter"]]
    services.hand_out(member=member, hook=hook, fighter=fighter)
    messages.success(request, f"“{hook.name}” is on the sheet of {fighter}.")
    return redirect("hub:adventure", campaign_id)
