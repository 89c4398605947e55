from random import Random
from uuid import UUID, uuid5

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access import actor_or_403
from campaigns.errors import Refused, refusals_on
from campaigns.models import Member
from campaigns.rulebook import Rulebook
from characters import access
from characters.models import Fighter
from characters.rules.ready import NotOffered
from characters.rules.ready.described import Described, as_before, described_fighter
from characters.services import fighters
from characters.views.approval import warn_if_withdrawn
from thrash_site.forms import posted

from .forms import DescriptionForm


def describe(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = actor_or_403(request, campaign_id)
    form = _form(request, member, member.campaign.rulebook, member.campaign.power_level)
    if form.is_valid():
        with refusals_on(form):
            made = _described(form)
            key = uuid5(form.key, form.query)  # after Back, other answers on the same form are another fighter
            fighter = fighters.create_fighter(campaign=member.campaign, build=made.build, key=key, **form.ownership)
            return _to_overview(request, fighter, form, made)
    return render(request, "characters/describe.html", {"member": member, "form": form})


def describe_again(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    """New ranks, moves and traits for a draft or an NPC."""
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    if fighter.approved and not fighter.is_npc:
        messages.info(request, f"{fighter} has been approved, so their moves change only by a purchase or a rebuild.")
        return redirect(fighter)
    form = _form(request, member, fighter.rulebook, fighter.draft.power_level)
    form.fields.pop("whose", None)
    if form.is_valid():
        with refusals_on(form), warn_if_withdrawn(request, fighter):
            made = _described(form)
            fighters.rebuild_as(fighter=fighter, build=as_before(made.build, fighter.draft, fighter.rulebook))
            return _to_overview(request, fighter, form, made)
    return render(request, "characters/describe.html", {"member": member, "form": form, "fighter": fighter})


def _form(request: HttpRequest, member: Member, rulebook: Rulebook, level: int) -> DescriptionForm:
    initial = {name: request.GET.get(name) for name in ("archetype", "style")} | {
        "moves": request.GET.getlist("moves"),
        "whose": request.GET.get("for", "unclaimed"),
    }
    return DescriptionForm(posted(request), member=member, rulebook=rulebook, level=level, initial=initial)


def _described(form: DescriptionForm) -> Described:
    loadout = form.choices.loadout
    try:
        return described_fighter(form.description, loadout.rulebook, loadout.build.power_level, Random(form.key.int))
    except NotOffered as error:
        raise Refused(str(error)) from None


def _to_overview(request: HttpRequest, fighter: Fighter, form: DescriptionForm, made: Described) -> HttpResponse:
    for sentence in made.left_out:
        messages.warning(request, sentence)
    return redirect(f"{reverse('characters:build', args=[fighter.campaign_id, fighter.pk, 'overview'])}?{form.query}")
