"""A fighter's ledger, and the GM's hand on it."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.errors import refusals_on, toasts_refusals
from campaigns.models import Member
from characters import access
from characters.forms import AdjustForm
from characters.models import Fighter
from characters.services import advances, ledger

from .sheet import header

PAGE = 50


def _page(request: HttpRequest, member: Member, fighter: Fighter, form: AdjustForm) -> HttpResponse:
    rows = fighter.ledger.select_related("by", "reversal").reverse()
    context = {"page": Paginator(rows, PAGE).get_page(request.GET.get("page")), "form": form}
    return render(request, "characters/ledger.html", header(member, fighter) | context)


def entries(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    return _page(request, member, fighter, AdjustForm(fighter=fighter))


@require_POST
def adjust(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.as_gm(request, campaign_id, fighter_id)
    form = AdjustForm(request.POST, fighter=fighter)
    if form.is_valid():
        with refusals_on(form):
            ledger.adjust(fighter=fighter, by=member.user, key=form.key, **form.change)
            return redirect("characters:ledger", campaign_id, fighter_id)
    return _page(request, member, fighter, form)


@require_POST
@toasts_refusals
def reverse_entry(request: HttpRequest, campaign_id: UUID, fighter_id: UUID, number: int) -> HttpResponse:
    member, fighter = access.as_gm(request, campaign_id, fighter_id)
    entry = get_object_or_404(fighter.ledger, number=number)
    advances.reverse(entry=entry, by=member.user)
    messages.success(request, f"{'Refunded' if entry.purchase else 'Reversed'}: {entry.reason}")
    return redirect("characters:ledger", campaign_id, fighter_id)
