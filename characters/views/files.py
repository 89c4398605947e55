"""Fighters in and out as text."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import actor_or_403
from campaigns.errors import refusals_on
from campaigns.models import Member
from campaigns.rulebook import CatalogueError
from characters import access
from characters.forms import ImportForm
from characters.outline import Outline
from characters.rules import make_sheet, review
from characters.rules.files import FighterFile, write_bbcode, write_fighter, write_markdown
from characters.rules.files.text import MOST_BYTES
from characters.services.imports import import_fighter
from thrash_site import limits
from thrash_site.downloads import disposition

from .sheet import header

POSTS = {"markdown": ("Markdown", write_markdown), "bbcode": ("BBCode", write_bbcode)}


def export(request: HttpRequest, campaign_id: UUID, fighter_id: UUID, kind: str) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    if kind == "json":
        headers = {"Content-Disposition": disposition(fighter.name, "json", attachment=True)}
        text = write_fighter(fighter.build, fighter.rulebook)
        return HttpResponse(text, content_type="application/json; charset=utf-8", headers=headers)
    if kind not in POSTS:
        raise Http404
    title, write = POSTS[kind]
    context = {"kind": title, "text": write(fighter.build, fighter.rulebook)}
    return render(request, "characters/post.html", header(member, fighter) | context)


@limits.upload(megabytes=MOST_BYTES // 2**20)
@limits.costly(limits.FILES)
def import_sheet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Nothing is saved until the preview is confirmed. The text stays in the form, so it can be mended there."""
    member = actor_or_403(request, campaign_id)
    form = (
        ImportForm(request.POST, request.FILES, member=member)
        if request.method == "POST"
        else ImportForm(member=member)
    )
    context: dict[str, Any] = {"member": member, "form": form}
    if form.is_valid():
        file = form.cleaned_data["fighter"]
        if "confirm" in request.POST and "file" not in request.FILES:
            with refusals_on(form):
                with_homebrew = member.is_gm and "homebrew" in request.POST
                fighter = import_fighter(
                    campaign=member.campaign, file=file, with_homebrew=with_homebrew, key=form.key, **form.ownership
                )
                return redirect(fighter)
        context |= _preview(member, file, is_npc=form.ownership["is_npc"])
    return render(request, "characters/import.html", context)


def _preview(member: Member, file: FighterFile, *, is_npc: bool) -> dict[str, Any]:
    campaign = member.campaign
    rulebook = campaign.rulebook
    misfits = file.misfits(rulebook)
    has_homebrew = any(
        id not in rulebook.section(section) for section, ids in file.homebrew.homebrew().entries.items() for id in ids
    )
    if has_homebrew and member.is_gm:  # it comes along unless the GM says otherwise
        with suppress(CatalogueError):
            rulebook = (file.homebrew.homebrew() | campaign.house_rules).apply(campaign.options)
    build = file.build if is_npc else file.build.joining_at(campaign.power_level)
    build = build.in_campaign(rulebook.options, build.power_level)
    sheet = make_sheet(build, rulebook)
    found = review(build, rulebook)
    return {
        "file": file,
        "build": build,
        "sheet": sheet,
        "outline": Outline(build, sheet, rulebook),
        "misfits": misfits,
        "has_homebrew": has_homebrew,
        "problems": found.problems_outside_budgets if is_npc else found.problems,
    }
