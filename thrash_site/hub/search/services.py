"""Running one search: from the typed text to a page of hits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from campaigns.models import Member

from . import index
from .query import SearchTerm, parse
from .snippets import Highlighter, SnippetPart
from .sources import SOURCES, Source, digests_of
from .stems import stems_of

PAGE = 20


@dataclass(frozen=True, slots=True)
class SearchHit:
    label: str
    url: str
    secret: bool
    title: list[SnippetPart]
    snippet: list[SnippetPart]


@dataclass(frozen=True, slots=True)
class Results:
    hits: list[SearchHit]
    page: Page[Any]
    counts: dict[str, int]  # by category, of those that have any
    only: str | None

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def search(member: Member, text: str, *, only: str | None = None, page: str | None = None) -> Results | None:
    """None if the text has no word to look for. Equal ranks keep the order of `SOURCES`, and then each source's own."""
    if not (terms := parse(text)):
        return None
    readable = digests_of([source for source in SOURCES if source.is_for(member)], member)
    index.refresh(member, readable)
    stems = stems_of((word for term in terms for word in term.words), member.campaign.language)
    ranks = index.ranks(member, terms, stems)
    found = [(source, key) for source, digests in readable.items() for key in digests if digests[key] in ranks]
    counts = dict(Counter(source.category for source, _ in found))
    only = only if only in counts else None
    found = [(source, key) for source, key in found if only in (None, source.category)]
    found.sort(key=lambda each: -ranks[readable[each[0]][each[1]]])
    shown = Paginator(found, PAGE).get_page(page)
    return Results(_hits(member, terms, list(shown)), shown, counts, only)


def _hits(member: Member, terms: list[SearchTerm], found: Sequence[tuple[Source, str]]) -> list[SearchHit]:
    rows = {}
    for source in {source for source, _ in found}:
        keys = [key for each, key in found if each is source]
        texts = list(source.texts(member).filter(pk__in=keys).order_by())
        for row, quote in zip(texts, source.quotes(texts, member), strict=True):
            row.passage = " ".join(quote.split())
            rows[source, str(row.pk)] = row
    highlighter = Highlighter(
        terms, (text for row in rows.values() for text in (row.heading, row.passage)), member.campaign.language
    )
    return [
        SearchHit(
            label=source.label(row),
            url=source.url(row, member),
            secret=source.gm_only or source.is_secret(row),
            title=highlighter.title(row.heading),
            snippet=highlighter.snippet(row.passage),
        )
        for source, key in found
        if (row := rows.get((source, key)))  # unless it was deleted or hidden this instant
    ]
