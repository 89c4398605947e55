"""A team's order for a match, and tagging in a fight."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import member_or_404
from campaigns.errors import Refused, toasts_refusals
from combat.models import MatchFight
from combat.tournaments import access, selectors
from combat.tournaments.forms import OrderForm, TagForm
from combat.tournaments.services import teams
from thrash_site.forms import posted


@require_POST
@toasts_refusals
def order(request: HttpRequest, campaign_id: UUID, tournament_id: UUID, match: str, seed: int) -> HttpResponse:
    member, board = access.to_watch(request, campaign_id, tournament_id)
    card = access.card_or_404(board, match)
    if seed not in board.entrants:
        raise Http404
    form = OrderForm(request.POST, board.entrants[seed])
    members = form.members if form.is_valid() else []
    teams.choose_order(tournament=board.tournament, match=match, seed=seed, members=members, by=member)
    messages.success(request, "The order is in. The other side sees each of you only as you step up.")
    return redirect(card.url)


@toasts_refusals
def tag(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    """The partners whom this member may tag in, for the fight's page. A post tags one."""
    member_or_404(request, campaign_id)
    row = get_object_or_404(MatchFight, encounter=fight_id, tournament__campaign=campaign_id)
    member, board = access.to_watch(request, campaign_id, row.tournament_id)
    if (form := TagForm(posted(request))).is_bound:
        if not form.is_valid():
            raise Refused("Pick who comes in.")
        teams.tag(tournament=board.tournament, fight=row.pk, number=form.cleaned_data["partner"], by=member)
        row = MatchFight.objects.get(pk=row.pk)
    return render(request, "combat/tournaments/tags.html", {"tags": list(selectors.tags_for(member, board, row))})
