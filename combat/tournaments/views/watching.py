"""The campaign's tournaments, and one tournament's page, stream and PDF."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from campaigns.access import member_or_404
from campaigns.models import Member
from characters.printing.documents import PAPERS
from characters.printing.printouts import wants_line_art
from combat.models import Tournament
from combat.tournaments import access, printing, selectors
from combat.tournaments.board import Board
from thrash_site import limits, live
from thrash_site.pdf import pdf_response


def _listing(member: Member) -> dict[str, Any]:
    everything = list(Tournament.objects.seen_by(member))
    return {
        "member": member,
        "running": [each for each in everything if each.is_running],
        "others": [each for each in everything if not each.is_running],
    }


def tournaments(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "combat/tournaments/list.html", _listing(member_or_404(request, campaign_id)))


def list_stream(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = member_or_404(request, campaign_id)

    def update(after: int) -> live.Update:
        listing = _listing(member_or_404(request, campaign_id))
        return live.Update(regions={"listing": render_to_string("combat/tournaments/list.html#listing", listing)})

    return live.stream(request, topics=[member.campaign.topic], audience=member.pk, render=update)


def page_context(member: Member, board: Board) -> dict[str, Any]:
    return {"member": member, "board": board, "directs": member.is_gm and member.may_act}


def _bracket_context(member: Member, board: Board) -> dict[str, Any]:
    waiting = [each for each in selectors.reports_for(member, board) if each.row.session is None]
    return page_context(member, board) | {"reports": waiting, "orders_wanted": selectors.orders_wanted(member, board)}


def tournament(request: HttpRequest, campaign_id: UUID, tournament_id: UUID) -> HttpResponse:
    context = _bracket_context(*access.to_watch(request, campaign_id, tournament_id))
    return render(request, "combat/tournaments/tournament.html", context)


def stream(request: HttpRequest, campaign_id: UUID, tournament_id: UUID) -> HttpResponseBase:
    member, _ = access.to_watch(request, campaign_id, tournament_id)

    def update(after: int) -> live.Update:
        context = _bracket_context(*access.to_watch(request, campaign_id, tournament_id))
        html = render_to_string("combat/tournaments/tournament.html#tournament", context)
        return live.Update(regions={"tournament": html})

    return live.stream(request, topics=[member.campaign.topic], audience=member.pk, render=update)


@limits.costly(limits.PRINTING)
def pdf(request: HttpRequest, campaign_id: UUID, tournament_id: UUID, paper: str) -> HttpResponse:
    _, board = access.to_watch(request, campaign_id, tournament_id)
    if paper not in PAPERS:
        raise Http404
    context = printing.context(board, paper) | {"line_art": wants_line_art(request)}
    return pdf_response(render_to_string(printing.TEMPLATE, context), filename=board.name)
