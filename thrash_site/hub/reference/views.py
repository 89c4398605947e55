"""The reference's index and search, its sections, and one entry or topic."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET
from django.views.decorators.vary import vary_on_headers

from campaigns.access import member_or_404
from campaigns.models import Member
from campaigns.rulebook import Rulebook
from campaigns.rulebook.house import OPEN_SECTIONS, in_the_book
from campaigns.rulebook.schema import Entry
from campaigns.rulebook.search import query_from
from campaigns.rulebook.topics import Topic, topics
from thrash_site.htmx import HtmxRequest

from . import facts
from .prose import prose
from .sections import MOST_RESULTS, REFERENCE_SECTIONS, TOPICS, find, lists_of, row, subjects


@require_GET
@vary_on_headers("HX-Target")
def index(request: HtmxRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    rulebook = member.rulebook
    query = query_from(request.GET.get("q", ""))
    context = {
        "member": member,
        "query": query,
        "results": find(query, rulebook) if query else [],
        "most_results": MOST_RESULTS,
        "chapters": lists_of(rulebook, TOPICS),
        "sections": REFERENCE_SECTIONS.values(),
        "house_count": sum(map(len, rulebook.house_entries.values())) + len(rulebook.banned),
    }
    part = "#found" if request.htmx.target == "found" else ""
    return render(request, f"hub/reference/index.html{part}", context)


@require_GET
def section_page(request: HttpRequest, campaign_id: UUID, section: str) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    if section == TOPICS:
        return redirect("hub:rules", campaign_id)
    if section not in REFERENCE_SECTIONS:
        return _missing(request, member, section)
    context = {
        "member": member,
        "reference_section": REFERENCE_SECTIONS[section],
        "lists": lists_of(member.rulebook, section),
    }
    return render(request, "hub/reference/section.html", context)


@require_GET
def entry(request: HtmxRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    rulebook = member.rulebook
    subject = subjects(rulebook, section).get(id)
    if section == "maneuvers" and id in rulebook.weapons:  # a sheet lists them among its moves
        return redirect("hub:rule", campaign_id, "weapons", id)
    if subject is None:
        return _missing(request, member, id)
    context = {
        "member": member,
        "row": row(rulebook, section, subject),
        "reference_section": REFERENCE_SECTIONS.get(section),
    }
    if isinstance(subject, Entry):
        return render(request, "hub/reference/entry.html", context | _about_entry(section, subject, rulebook))
    if isinstance(subject, Topic):
        order = list(topics(rulebook.options.modules).values())
        place = order.index(subject)
        context |= {
            "prose": prose(subject, rulebook, campaign_id),
            "earlier": order[place - 1] if place else None,
            "later": next(iter(order[place + 1 :]), None),
        }
        return render(request, "hub/reference/topic.html", context)
    return render(request, "hub/reference/style.html", context | {"lists": facts.advice(subject, rulebook)})


def _about_entry(section: str, entry: Entry, rulebook: Rulebook) -> dict[str, Any]:
    return {
        "entry": entry,
        "facts": facts.facts_of(section, entry, rulebook),
        "fit_notes": facts.fit_notes(entry, rulebook),
        "prompts": list(facts.prompts(entry)),
        "relations": facts.relations(section, entry, rulebook),
        "is_homebrew": not in_the_book(section, entry.id),
        "secret": rulebook.secret,
        "is_secret": f"{section}/{entry.id}" in rulebook.secret,
        "is_ours": entry.id in rulebook.house_entries.get(section, ()),
        "is_open": section in OPEN_SECTIONS,
    }


def _missing(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    context = {"member": member, "results": find(name.removeprefix("house-"), member.rulebook)[:5]}
    return render(request, "hub/reference/missing.html", context, status=HTTPStatus.NOT_FOUND)
