"""A fighter's More page: hand-over, motivation, Health and Ki, copying, retiring and deleting."""

from uuid import UUID

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.errors import refusals_on, toasts_refusals
from campaigns.idempotency import key_from
from campaigns.models import Member
from characters import access
from characters.forms import HandOverForm, MotivationForm, VitalsForm
from characters.models import Fighter
from characters.services import fighters, vitals
from thrash_site.redirects import go_to

from .sheet import header


def _page(request: HttpRequest, member: Member, fighter: Fighter, **bound: BaseForm) -> HttpResponse:
    forms = {
        "hand_over": HandOverForm(fighter=fighter),
        "motivation": MotivationForm(fighter=fighter, member=member),
        "vitals": VitalsForm(fighter=fighter),
    }
    return render(request, "characters/manage.html", header(member, fighter) | forms | bound)


def manage(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    return _page(request, *access.to_run(request, campaign_id, fighter_id))


@require_POST
def hand_over(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    form = HandOverForm(request.POST, fighter=fighter)
    if form.is_valid():
        with refusals_on(form):
            to = form.cleaned_data["to"]
            fighters.hand_over(fighter=fighter, to=to)
            messages.success(request, f"{to} now plays {fighter}." if to else f"Anyone can now claim {fighter}.")
            return redirect(fighter)
    return _page(request, member, fighter, hand_over=form)


@require_POST
def motivation(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    form = MotivationForm(request.POST, fighter=fighter, member=member)
    if form.is_valid():
        with refusals_on(form):
            chosen, warned = form.cleaned_data["motivation"], form.cleaned_data.get("warned", False)
            fighters.change_motivation(fighter=fighter, motivation=chosen, by=member, warned=warned)
            if fighter.build.motivation_note and chosen != fighter.build.motivation:
                messages.success(request, "The motivation has changed. Now put the new one in your own words.")
                return redirect("characters:build", campaign_id, fighter_id, "concept")
            return redirect(fighter)
    return _page(request, member, fighter, motivation=form)


@require_POST
def set_vitals(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.as_gm(request, campaign_id, fighter_id)
    form = VitalsForm(request.POST, fighter=fighter)
    if form.is_valid():
        with refusals_on(form):
            vitals.set_vitals(fighter=fighter, **form.cleaned_data)
            return redirect(fighter)
    return _page(request, member, fighter, vitals=form)


@require_POST
@toasts_refusals
def clone(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    owner, is_npc = (None, "npc" in request.POST) if member.is_gm else (member.user, False)
    copy = fighters.clone(fighter=fighter, owner=owner, is_npc=is_npc, key=key_from(request))
    messages.success(request, f"This is a copy of {fighter}.")
    return redirect(copy)


@require_POST
@toasts_refusals
def retire(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    fighters.set_retired(fighter=fighter, retired="restore" not in request.POST)
    return redirect(fighter)


@require_POST
@toasts_refusals
def delete(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    fighters.delete_fighter(fighter=fighter)
    messages.success(request, f"{fighter} is in the bin.")
    return go_to(request, reverse("characters:roster", args=[campaign_id]))
