"""The campaign's fighters, and the ways to start a new one."""

from random import Random
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from campaigns.access import actor_or_403, member_or_404
from campaigns.errors import Refused, refusals_on
from campaigns.models import Member
from campaigns.rulebook import ATTRIBUTES
from characters.forms import NewFighterForm
from characters.models import Fighter
from characters.rules import Build
from characters.rules.random_fighter import random_fighter
from characters.rules.ready import NotOffered, quick_start, quick_starts, renamed
from characters.services import fighters
from thrash_site import live
from thrash_site.forms import posted

STARTING_RANK = 3
PICTURED = ("ki-blast", "rising-uppercut", "leaping-power-throw")


def _context(member: Member) -> dict[str, Any]:
    everyone = Fighter.objects.listed_for(member)
    active = [fighter for fighter in everyone if fighter.retired is None]
    return {
        "member": member,
        "groups": [
            ("Yours", [each for each in active if each.owner_id == member.user_id]),
            ("Free to claim", [each for each in active if each.is_unclaimed]),
            ("At the table", [each for each in active if each.owner_id not in (None, member.user_id)]),
            ("Your NPCs, hidden from players", [each for each in active if each.is_npc]),
        ],
        "retired": [fighter for fighter in everyone if fighter.retired],
        "is_empty": not active,
    }


def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "characters/roster.html", _context(member_or_404(request, campaign_id)))


def roster_stream(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = member_or_404(request, campaign_id)

    def update(after: int) -> live.Update:
        context = _context(member_or_404(request, campaign_id))
        return live.Update(regions={"roster": render_to_string("characters/roster.html#roster", context)})

    return live.stream(request, topics=[member.campaign.topic], audience=member.pk, render=update)


def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = actor_or_403(request, campaign_id)
    form = NewFighterForm(posted(request), member=member, initial={"whose": request.GET.get("for", "unclaimed")})
    if form.is_valid():
        with refusals_on(form):
            fighter = fighters.create_fighter(
                campaign=member.campaign, build=_first_build(form, member), key=form.key, **form.ownership
            )
            if form.cleaned_data["start"] == "scratch":
                return redirect("characters:build", campaign_id, fighter.pk, "concept")
            return redirect(fighter)
    rulebook = member.campaign.rulebook
    examples = [rulebook.maneuvers[id] for id in PICTURED]
    context = {"member": member, "form": form, "starts": quick_starts(rulebook), "examples": examples}
    return render(request, "characters/new.html", context)


def _first_build(form: NewFighterForm, member: Member) -> Build:
    rulebook, level = member.campaign.rulebook, member.campaign.power_level
    start, name = form.cleaned_data["start"], form.cleaned_data["name"]
    if start == "scratch":
        attributes = dict.fromkeys(ATTRIBUTES, STARTING_RANK)
        return Build(
            name=name or "New Challenger", power_level=level, groove=rulebook.options.groove, attributes=attributes
        )
    try:
        build = random_fighter(rulebook, level, Random()) if start == "random" else quick_start(start, rulebook, level)
    except NotOffered as error:
        raise Refused(str(error)) from None
    return renamed(build, name or build.name, rulebook)
