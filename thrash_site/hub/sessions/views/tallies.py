"""The pages on which the GM types in numbers for the whole party."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access import gm_or_403
from campaigns.errors import Refused, refusals_on
from characters.services.ledger import NO_DESTINY
from thrash_site.forms import posted
from thrash_site.hub.sessions.forms.fighter_rows import party
from thrash_site.hub.sessions.forms.tallies import CarryOnForm, CatchUpForm, PaperEveningForm
from thrash_site.hub.sessions.services import tallies


def paper_evening(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    form = PaperEveningForm(posted(request), campaign=campaign, fighters=party(member))
    if form.is_valid():
        with refusals_on(form):
            reason = f"Session {campaign.next_session}, played on paper"
            tallies.enter_tallies(campaign=campaign, tallies=form.tallies, reason=reason, by=member.user, key=form.key)
            messages.success(request, "The sheets match the paper.")
            wrap_up = reverse("hub:wrap_up", args=[campaign_id], query={"session": campaign.next_session})
            return redirect(wrap_up if "wrap_up" in request.POST else campaign)
    return render(request, "hub/sessions/tallies/paper_evening.html", {"member": member, "form": form})


def carry_on(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    form = CarryOnForm(posted(request), campaign=member.campaign, fighters=party(member))
    if form.is_valid():
        with refusals_on(form):
            tallies.enter_tallies(
                campaign=member.campaign,
                sessions_played=form.new_count,
                tallies=form.tallies,
                reason="Carried over from paper",
                by=member.user,
                key=form.key,
            )
            messages.success(request, "Saved. Carry on where you left off.")
            return redirect(member.campaign)
    return render(request, "hub/sessions/tallies/carry_on.html", {"member": member, "form": form})


def catch_up(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    form = CatchUpForm(posted(request), fighters=party(member), missed=tallies.missed_awards(campaign))
    if form.is_valid():
        with refusals_on(form):
            if campaign.options.pure_combat:
                raise Refused(NO_DESTINY)
            tallies.catch_up(campaign=campaign, awards=form.awards, by=member.user, key=form.key, seen=form.seen)
            messages.success(request, "The catch-up is on the ledger." if form.awards else "Nobody got anything.")
            return redirect(campaign)
    return render(request, "hub/sessions/tallies/catch_up.html", {"member": member, "form": form})
