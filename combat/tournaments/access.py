"""Who may see or run a tournament. To anyone but a GM, a draft does not exist."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import gm_or_403, member_or_404
from campaigns.models import Member
from combat.models import Tournament

from .board import Board, MatchCard


def _at(member: Member, tournament_id: UUID) -> tuple[Member, Board]:
    tournament = get_object_or_404(Tournament.objects.seen_by(member), pk=tournament_id)
    tournament.campaign = member.campaign
    return member, Board(tournament)


def to_watch(request: HttpRequest, campaign_id: UUID, tournament_id: UUID) -> tuple[Member, Board]:
    return _at(member_or_404(request, campaign_id), tournament_id)


def to_direct(request: HttpRequest, campaign_id: UUID, tournament_id: UUID) -> tuple[Member, Board]:
    return _at(gm_or_403(request, campaign_id), tournament_id)


def card_or_404(board: Board, match: str) -> MatchCard:
    if match in board.cards:
        return board.cards[match]
    raise Http404
