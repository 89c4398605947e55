"""Each document has an address that says all that is in it, so a reload or a PDF viewer's Save gives the same pages."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.access import gm_or_403, member_or_404
from campaigns.models import Member
from characters.models import Fighter
from characters.printing import printouts
from characters.printing.documents import PAPERS
from combat.models import RosterNpc, Tournament
from thrash_site import limits
from thrash_site.pdf import pdf_response
from thrash_site.pdf.worker import DocumentTooLong

from .blank import blank_context
from .chronicle import chronicle_context
from .forms import ChronicleForm
from .gm_screen import screen_context
from .stat_blocks import stat_blocks

PAPER_COOKIE = "paper"
YEAR = 365 * 24 * 60 * 60
Row = TypeVar("Row", Fighter, RosterNpc)


def _paper(request: HttpRequest) -> str:
    """As asked, or else as last chosen on this device."""
    choices = (request.GET.get("paper", ""), request.COOKIES.get(PAPER_COOKIE, ""))
    return next((paper for paper in choices if paper in PAPERS), "a4")


def _party(member: Member) -> list[Fighter]:
    return Fighter.objects.filter(is_npc=False, retired=None).listed_for(member)


def _majors(member: Member) -> list[Fighter]:
    return Fighter.objects.filter(is_npc=True, retired=None).listed_for(member)


def _ticked(request: HttpRequest, rows: Iterable[Row]) -> list[Row]:
    """A link that names nobody means everybody. A form sends an empty `who`, so that no ticks mean nobody.

    A button that passes over the ticks lists its own choice in `instead`.
    """
    who = request.GET["instead"].split() if "instead" in request.GET else request.GET.getlist("who")
    return [row for row in rows if not who or str(row.pk) in who]


def _nothing(request: HttpRequest, member: Member, message: str) -> HttpResponse:
    messages.error(request, message)
    return redirect("hub:print", member.campaign_id)


def _pdf(request: HttpRequest, member: Member, name: str, title: str, context: Mapping[str, object]) -> HttpResponse:
    title = f"{member.campaign} {title}"
    shared = {"title": title, "paper": _paper(request), "today": timezone.localdate(), "campaign": member.campaign}
    return pdf_response(render_to_string(f"hub/printing/{name}.html", {**shared, **context}), filename=f"{title}.pdf")


@require_safe
def print_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    return _print_page(request, member, ChronicleForm(None, member=member))


def _print_page(request: HttpRequest, member: Member, form: ChronicleForm) -> HttpResponse:
    party = printouts.on_paper(member, _party(member))
    context = {
        "member": member,
        "papers": PAPERS,
        "paper": _paper(request),
        "party": party,
        "changed": [each.fighter for each in party if not each.is_current],
        "npcs": [*_majors(member), *member.campaign.npcs.all()] if member.is_gm else [],
        "tournaments": Tournament.objects.seen_by(member),
        "form": form,
    }
    response = render(request, "hub/printing/print_page.html", context)
    if request.GET.get("paper") in PAPERS:
        response.set_cookie(PAPER_COOKIE, request.GET["paper"], max_age=YEAR, httponly=True, samesite="Lax")
    return response


@limits.costly(limits.PRINTING)
@require_safe
def party(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    if not (fighters := _ticked(request, _party(member))):
        return _nothing(request, member, "Tick at least one fighter to print.")
    title = f"{member.campaign} sheets"
    return printouts.sheets(member, fighters, _paper(request), title, line_art=printouts.wants_line_art(request))


@limits.costly(limits.PRINTING)
@require_safe
def cards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    if not (
        fighters := _ticked(request, Fighter.objects.listed_for(member) if "who" in request.GET else _party(member))
    ):
        return _nothing(request, member, "Tick at least one fighter to print.")
    title = fighters[0].name if len(fighters) == 1 else member.campaign.name
    return printouts.cards(member, fighters, _paper(request), title, line_art=printouts.wants_line_art(request))


@limits.costly(limits.PRINTING)
@require_safe
def blank_sheet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    return _pdf(request, member, "blank", "blank sheet", blank_context(member.campaign.rulebook))


@limits.costly(limits.PRINTING)
@require_safe
def gm_screen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """It holds only rules and the party's numbers, so a player may have one too."""
    member = member_or_404(request, campaign_id)
    fighters = [fighter for fighter in _party(member) if fighter.approved]
    return _pdf(request, member, "gm_screen", "GM screen", screen_context(member.campaign, fighters))


@limits.costly(limits.PRINTING)
@require_safe
def npcs(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    majors, simplified = _ticked(request, _majors(member)), _ticked(request, member.campaign.npcs.all())
    if not majors and not simplified:
        return _nothing(request, member, "Tick at least one NPC to print.")
    context = stat_blocks(member.campaign, majors, simplified) | {"line_art": printouts.wants_line_art(request)}
    return _pdf(request, member, "npcs", "NPCs", context)


@limits.costly(limits.PRINTING)
@require_safe
def chronicle(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    form = ChronicleForm(request.GET, member=member)
    if not form.is_valid():
        return _print_page(request, member, form)
    with suppress(DocumentTooLong):
        response = _pdf(request, member, "chronicle", "chronicle", chronicle_context(member, form.contents))
        if response.status_code != HTTPStatus.UNPROCESSABLE_ENTITY:
            return response
    form.add_error(None, "That is too much for one file. Print fewer sessions at a time, or fewer parts.")
    return _print_page(request, member, form)
