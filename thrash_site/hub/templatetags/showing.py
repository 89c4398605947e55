"""What was shown, on the journal's pages."""

from typing import Any

from django import template

from campaigns.models import Member
from thrash_site.hub.journal.models import Note
from thrash_site.hub.showing.selectors import copies_of, handouts_shown_to

register = template.Library()

MOST_COPIES = 12


@register.inclusion_tag("hub/showing/copies.html")
def shown_copies(note: Note, member: Member) -> dict[str, Any]:
    """So that a GM who hides a note, or a part of it, knows what the players still have."""
    return {"copies": copies_of(note).select_related("to").defer("text")[:MOST_COPIES] if member.is_gm else ()}


@register.simple_tag
def shown_handouts(member: Member) -> list[Any]:
    return [] if member.is_gm else handouts_shown_to(member)
