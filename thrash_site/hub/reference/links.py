"""Links into the rules reference."""

from functools import lru_cache
from urllib.parse import quote
from uuid import UUID

from django.urls import reverse
from django.utils.html import format_html


@lru_cache(maxsize=256)
def _reference_url(campaign_id: UUID) -> str:
    return reverse("hub:rules", args=[campaign_id])


def rule_url(campaign_id: UUID, section: str, id: object) -> str:
    """The address of `hub:rule`. A sheet links a hundred terms, so the route is resolved once per campaign."""
    return f"{_reference_url(campaign_id)}{section}/{quote(str(id), safe='')}/"


def term(campaign_id: UUID, section: str, id: object, label: str) -> str:
    """A quiet link to a catalogue entry, or with the section "topics" to a page of prose."""
    return format_html('<a class="term" href="{}">{}</a>', rule_url(campaign_id, section, id), label)
