from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Member
from combat.services.locked_tournament import HasConsequences
from combat.tournaments.board import Board


def ask_first(request: HttpRequest, member: Member, board: Board, warning: HasConsequences) -> HttpResponse:
    """Say what else a change does, and offer to send the same form again."""
    sent = [(name, value) for name, value in request.POST.items() if name not in ("csrfmiddlewaretoken", "accept")]
    context = {"member": member, "board": board, "warning": warning, "sent": sent}
    return render(request, "combat/tournaments/confirm.html", context)
