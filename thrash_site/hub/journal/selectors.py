"""The notes that a member may see, as querysets for lists."""

from django.db.models import Prefetch
from django.db.models.functions import Left

from campaigns.models import Member
from characters.models import Fighter

from .models import Note, NoteQuerySet

OPENING = 200


def with_links(notes: NoteQuerySet, member: Member) -> NoteQuerySet:
    """Templates read `linked_fighters` and never `fighters`, which may hold one of the GM's NPCs."""
    seen = Fighter.objects.seen_by(member).only("name", "campaign_id")
    return notes.prefetch_related(Prefetch("fighters", seen, "linked_fighters"))


def listed(member: Member) -> NoteQuerySet:
    notes = Note.objects.seen_by(member).defer("body", "text").annotate(opening=Left("text", OPENING))
    return with_links(notes, member)
