"""The module's pages. All are the GM's alone."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

import characters.access
import combat.access
from campaigns.access import gm_or_403
from campaigns.errors import Refused, refusals_on, toasts_refusals
from campaigns.idempotency import key_from
from campaigns.models import Member
from combat.engine.gm_actions import ModuleRuling
from combat.forms.acting import OUT_OF_DATE
from combat.services import act
from combat.views.replies import done
from thrash_site.forms import posted
from thrash_site.modules.access import on_or_404

from . import services
from .forms import GiftsForm, TierForm
from .rules import ID
from .rules.opposition import tiers
from .rules.records import RECORDS


def _gm(request: HttpRequest, campaign_id: UUID) -> Member:
    return on_or_404(gm_or_403(request, campaign_id), ID)


def gifts(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = characters.access.as_gm(request, campaign_id, fighter_id)
    on_or_404(member, ID)
    form = GiftsForm(posted(request), fighter)
    if form.is_valid():
        with refusals_on(form):
            services.give(fighter=fighter, **form.cleaned_data)
            messages.success(request, f"{fighter} has that from their next fight on.")
            return redirect(fighter)
    return render(request, "modules/cinematic/edit.html", {"member": member, "subject": fighter, "form": form})


def tier(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> HttpResponse:
    member = _gm(request, campaign_id)
    entry = get_object_or_404(member.campaign.npcs, pk=npc_id)
    form = TierForm(posted(request), entry)
    if form.is_valid():
        with refusals_on(form):
            services.rank(entry=entry, **form.cleaned_data)
            messages.success(request, f"{entry} is saved.")
            return redirect(entry)
    return render(request, "modules/cinematic/edit.html", {"member": member, "subject": entry, "form": form})


@require_POST
@toasts_refusals
def enlist(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = _gm(request, campaign_id).campaign
    if not (chosen := tiers().get(request.POST.get("tier", ""))):
        raise Refused("There is no such tier. Pick another.")
    entry = services.enlist(campaign=campaign, tier=chosen, key=key_from(request))
    messages.success(request, f"{entry} is on your roster.")
    return redirect(f"{reverse('combat:npcs', args=[campaign_id])}#npc-{entry.pk}")


@require_POST
@toasts_refusals
def boss(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    fight = services.prepare_the_boss(campaign=_gm(request, campaign_id).campaign, key=key_from(request))
    messages.success(request, f"“{fight}” is prepared. Begin it, or try it in the lab.")
    return redirect("combat:fights", campaign_id)


@require_POST
@toasts_refusals
def answer_plea(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> HttpResponse:
    """This goes by the fight's modules, which may no longer be the campaign's."""
    fight_context = combat.access.to_direct(request, campaign_id, fight_id)
    fight_context.fighter_or_404(key)
    if (do := request.POST.get("do")) not in ("agree", "refuse") or ID not in fight_context.state.rules.modules:
        raise Refused(OUT_OF_DATE)
    if RECORDS.own(fight_context.state.fighters[key]).pleads:
        act(
            encounter=fight_context.encounter,
            action=ModuleRuling(module=ID, do=do, on=key),
            by=fight_context.member.user,
        )
    return done(request, fight_context.encounter)
