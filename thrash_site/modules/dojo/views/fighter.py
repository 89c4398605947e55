"""One fighter in the Dojo: their styles and arts, and the buttons on them."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from campaigns.errors import Refused, refusals_on, toasts_refusals
from campaigns.idempotency import is_spent, key_from
from characters import access
from characters.forms import UNREADABLE, number_from, seen_from
from characters.models import Fighter
from characters.rules import Purchase
from characters.rules.commands import EditModule
from characters.rules.orders import Order
from characters.services import advances, fighters
from characters.shop.views import BOUGHT_ALREADY
from characters.views.approval import warn_if_withdrawn
from characters.views.sheet import header
from thrash_site.modules.access import on_or_404
from thrash_site.modules.dojo.rules import ID, advancement, schema, wording

from .. import services
from ..forms import RollFighterForm
from ..rules.sheet import PLUGIN, art_line, skills_in, unchosen
from ..rules.student import SENSES, rank_item

MOST_MISSED = 99


def _back(request: HttpRequest, fighter: Fighter) -> HttpResponse:
    """Redirect to the part of the page that the button was on."""
    page = reverse("dojo:progress", args=[fighter.campaign_id, fighter.pk])
    at = request.POST.get("at", "")
    return redirect(f"{page}#{at}" if at == "arts" or at in services.student_of(fighter).styles else page)


def progress(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_view(request, campaign_id, fighter_id)
    on_or_404(member, ID)
    context = header(member, fighter)
    student = services.student_of(fighter)
    on_sale, number = advancement.wares(student), student.number
    tracks = [advancement.track(student, style, on_sale) for style in student.styles.values()]
    arts = [
        (
            art,
            held,
            art_line(student, held).text if held else wording.effect(art, number),
            on_sale.get(rank_item(id) if held else id),
        )
        for id, art in schema.arts().items()
        for held in [student.arts.get(id)]
    ]
    may_act = context["runs_it"] and member.may_act
    context |= {
        "student": student,
        "joined": sorted((it for it in tracks if it.dan), key=lambda track: track.style is not student.stance),
        "others": [track for track in tracks if not track.dan],
        "own_arts": [row for row in arts if row[1]],
        "other_arts": [row for row in arts if not row[1]],
        "unchosen": unchosen(student) if may_act else (),
        "senses": SENSES,
        "skills": skills_in(fighter.rulebook),
        "may_act": may_act,
        "may_learn": may_act and not fighter.needs_approval,
    }
    return render(request, "modules/dojo/progress.html", context)


@require_POST
@toasts_refusals
def learn(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    """Buy a form, a dan or an art. An NPC has no budget, so pays nothing."""
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    on_or_404(member, ID)
    item = request.POST.get("item", "")
    try:
        order = Order(purchase=Purchase(module=ID, item=item))
    except ValidationError:
        raise Refused(UNREADABLE) from None
    shown = number_from(request.POST, "price"), number_from(request.POST, "destiny")
    if is_spent(key := key_from(request)):
        messages.info(request, BOUGHT_ALREADY)
        return _back(request, fighter)
    seen = seen_from(request.POST)
    advances.buy(fighter=fighter, order=order, by=member.user, key=key, shown=shown, free=fighter.is_npc, seen=seen)
    messages.success(request, f"{fighter} has gained {PLUGIN.label(item, fighter.rulebook)}.")
    return _back(request, fighter)


@require_POST
@toasts_refusals
def choose(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    on_or_404(member, ID)
    try:
        command = EditModule(module=ID, what=request.POST.get("what", ""), value=request.POST.get("value", ""))
    except ValidationError:
        raise Refused(UNREADABLE) from None
    with warn_if_withdrawn(request, fighter):
        edited = fighters.edit(fighter=fighter, command=command)
    if edited.is_rebuilding:
        messages.success(request, "That is in the rebuild, and counts once the GM approves it.")
    return _back(request, fighter)


@require_POST
def roll(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    on_or_404(member, ID)
    form = RollFighterForm(request.POST, fighter.rulebook, PLUGIN.data(fighter.draft).main)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_on(form), warn_if_withdrawn(request, fighter):
            rows = form.typed_rows if form.rolls_fighter else None
            services.roll(
                fighter=fighter, main=data["main"], rows=rows, art=form.rolls_art, art_die=data["art"], key=form.key
            )
            return redirect(f"{reverse('characters:build', args=[campaign_id, fighter_id, 'attributes'])}#rolled")
    return render(request, "modules/dojo/roll.html", header(member, fighter) | {"roll_form": form})


@require_POST
@toasts_refusals
def train(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.as_gm(request, campaign_id, fighter_id)
    on_or_404(member, ID)
    missed = services.FULL_WEEK if request.POST.get("do") == "week" else number_from(request.POST, "days")
    if missed == 0 or missed > MOST_MISSED:
        raise Refused(f"Give from 1 to {MOST_MISSED} missed days.")
    news = services.train(fighter=fighter, missed=missed, by=member.user, key=key_from(request))
    messages.success(request, f"{fighter}. {news}")
    return redirect("dojo:school", campaign_id) if request.POST.get("at") == "school" else _back(request, fighter)
