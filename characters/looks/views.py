"""The look editor's page."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape
from django.views.decorators.vary import vary_on_headers
from django_htmx.middleware import HtmxDetails

from campaigns.errors import Refused, toasts_refusals
from campaigns.models import Member
from characters import access
from characters.art import effect_url, figure_url
from characters.figures import Look
from characters.rules.build import ChosenLook
from characters.rules.look_changes import Change, Difference
from characters.rules.looks import missing_parts, weapons_of
from characters.services.looks import change_look
from thrash_site import live

from . import steps
from .forms import LookForm

TEMPLATE = "characters/looks/editor.html"


@dataclass(frozen=True)
class Wearer:
    """Whose look is being edited."""

    name: str
    look: Look
    chosen: ChosenLook
    weapons: Sequence[str]  # that they may carry
    done_url: str
    stream_url: str


@toasts_refusals
def fighter_look(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)

    step = request.GET.get("from")
    done_url = (
        reverse("characters:build", args=[campaign_id, fighter_id, step])
        if step in ("profile", "overview")
        else fighter.get_absolute_url()
    )

    def wearer() -> Wearer:
        latest = access.to_run(request, campaign_id, fighter_id)[1] if request.method == "POST" else fighter
        weapons = weapons_of(latest.build, latest.rulebook)
        stream_url = reverse("characters:look_stream", args=[campaign_id, fighter_id])
        return Wearer(latest.name, latest.look, latest.build.look, weapons, done_url, stream_url)

    return edit(request, member, wearer, lambda change: change_look(fighter=fighter, change=change))


def fighter_look_stream(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponseBase:
    member, _ = access.to_run(request, campaign_id, fighter_id)
    return stream(request, member, lambda: access.to_run(request, campaign_id, fighter_id)[1].look)


def stream(request: HttpRequest, member: Member, read: Callable[[], Look]) -> HttpResponseBase:
    """Only the saved figure's address. A page that shows another then asks for its own step again."""

    def update(after: int) -> live.Update:
        return live.Update(regions={"saved-look": escape(figure_url(read()))})

    return live.stream(request, topics=[member.campaign.topic], audience=member.pk, render=update)


@vary_on_headers("HX-Request")
def edit(
    request: HttpRequest, member: Member, read: Callable[[], Wearer], save: Callable[[Change], Difference]
) -> HttpResponse:
    """Each press is saved at once. Raises `Refused`."""
    history: list[Difference] = []
    made: Difference = {}
    if request.method == "POST":
        form = LookForm(request.POST)
        if not form.is_valid():
            raise Refused("That choice is not on offer. Reload the page and choose again.")
        made = {} if form.cleaned_data["catch_up"] else save(form.change)
        history = form.history_after(made)
    wearer = read()
    titles = steps.steps_for(wearer.weapons)
    asked = request.POST.get("step") or request.GET.get("step", "")
    step = asked if asked in titles else "build"
    order = list(titles)
    context = {
        "member": member,
        "wearer": wearer,
        "in_words": steps.in_words(wearer.look, Look.model_fields),
        "news": steps.in_words(wearer.look, made) if len(made) > 1 else "",  # one part is told by its button
        "missing": missing_parts(wearer.chosen),
        "blast": effect_url("projectile", wearer.look),
        "steps": titles,
        "step": step,
        "next_step": next(((each, titles[each]) for each in order[order.index(step) + 1 :]), None),
        "groups": steps.groups_of(step, wearer.look, wearer.weapons),
        "free_colours": steps.free_colours(step, wearer.look),
        "history": json.dumps(history) if history else "",
    }
    part = "#editor" if request.method == "POST" else "#step"
    return render(request, TEMPLATE + part if HtmxDetails(request) else TEMPLATE, context)
