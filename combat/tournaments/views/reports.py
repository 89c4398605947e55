"""A player reports on a match, and the GM answers."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.errors import refusals_on, toasts_refusals
from combat.tournaments import access
from combat.tournaments.forms import ReportForm
from combat.tournaments.services import reporting
from thrash_site.redirects import go_to

from .matches import match_page


@require_POST
def send(request: HttpRequest, campaign_id: UUID, tournament_id: UUID, match: str) -> HttpResponse:
    member, board = access.to_watch(request, campaign_id, tournament_id)
    card = access.card_or_404(board, match)
    form = ReportForm(request.POST, board, card.match)
    if form.is_valid():
        with refusals_on(form):
            reporting.send(
                tournament=board.tournament,
                match=match,
                stamp=request.POST.get("stamp", ""),
                result=form.reported,
                recap=form.cleaned_data["recap"],
                by=member.user,
            )
            messages.success(request, "Sent to the GM.")
            return redirect(card.url)
    return match_page(request, member, board, card, form)


@require_POST
@toasts_refusals
def answer(request: HttpRequest, campaign_id: UUID, tournament_id: UUID, report: int) -> HttpResponse:
    member, board = access.to_direct(request, campaign_id, tournament_id)
    if "decline" in request.POST:
        reporting.decline(tournament=board.tournament, report=report)
    else:
        reporting.accept(tournament=board.tournament, report=report, by=member.user)
    return go_to(request, board.tournament.get_absolute_url())
