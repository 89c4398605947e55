"""Every change to the journal."""

from collections.abc import Set
from dataclasses import asdict, dataclass, replace
from uuid import UUID, uuid5

from django.db import transaction

from campaigns import bin
from campaigns.errors import Refused
from campaigns.idempotency import first_time
from campaigns.models import Member
from characters.models import Fighter

from .markdown import as_text
from .merging import MergeConflict, NoteDraft, merge
from .models import BODY_LENGTH, Note, Version


@dataclass(frozen=True, slots=True)
class Links:
    fighters: Set[UUID] = frozenset()
    sessions: Set[int] = frozenset()


NO_LINKS = Links()


class NoteChangedElsewhere(Refused):
    def __init__(self, latest: Note) -> None:
        super().__init__(f"“{latest}” was changed elsewhere after you opened this page.")
        self.latest = latest


class NoteGone(Refused):
    """Deleted or made GM-only. A player is not told which."""


@transaction.atomic
def write_note(*, member: Member, draft: NoteDraft, links: Links = NO_LINKS, key: UUID) -> Note:
    """The same form again gives the same note. With other words in it, as after Back, it gives a new one."""
    draft = draft if member.is_gm else replace(draft, secret=False)
    if not first_time(key):
        twins = Note.objects.seen_by(member).filter(author=member.user, **asdict(draft))
        if made := twins.first():
            return made
    note = Note(campaign=member.campaign, author=member.user)
    _record(note, draft, member)
    _relink(note, NO_LINKS, links)
    return note


@transaction.atomic
def change_note(
    *, member: Member, note: Note, draft: NoteDraft, seen: UUID, links: Links = NO_LINKS, had: Links = NO_LINKS
) -> Note:
    """`seen` and `had` are the version and the links that the form was opened on. Only what differs is changed."""
    latest = _locked(member, note)
    draft = draft if member.is_gm else replace(draft, secret=False)
    if not first_time(uuid5(seen, repr((member.pk, draft)))):  # merged twice, the same edit would add its lines twice
        _relink(latest, had, links)
        return latest
    base = latest.history_for(member).filter(pk=seen).first()
    try:
        merged = merge(base.draft, draft, latest.draft) if base else None
    except MergeConflict:
        merged = None
    if merged is None or len(merged.body) > BODY_LENGTH:
        raise NoteChangedElsewhere(latest)
    if merged != latest.draft:
        _record(latest, merged, member)
    _relink(latest, had, links)
    return latest


@transaction.atomic
def delete_note(*, member: Member, note: Note, seen: UUID) -> None:
    latest = _locked(member, note)
    if latest.stamp != seen:
        raise Refused(f"“{latest}” has changed since you opened it. Read it again before you delete it.")
    bin.put(latest, campaign=member.campaign, kind="Note", owner_id=None if latest.secret else latest.author_id)


def _locked(member: Member, note: Note) -> Note:
    if latest := Note.objects.seen_by(member).select_for_update().filter(pk=note.pk).first():
        return latest
    raise NoteGone("That note is no longer in the journal.")


def _record(note: Note, draft: NoteDraft, member: Member) -> None:
    version = Version(note=note, by=member.user, **asdict(draft))
    note.kind, note.title, note.body, note.secret = draft.kind, draft.title, draft.body, draft.secret
    note.text, note.by, note.written, note.stamp = as_text(draft.body), version.by, version.written, version.pk
    note.save()
    version.save(force_insert=True)


def _relink(note: Note, had: Links, links: Links) -> None:
    fighters = Fighter.objects.filter(campaign_id=note.campaign_id).only("pk")
    note.fighters.remove(*fighters.filter(pk__in=had.fighters - links.fighters))
    note.fighters.add(*fighters.filter(pk__in=links.fighters - had.fighters))
    note.sessions = sorted({*note.sessions} - (had.sessions - links.sessions) | (links.sessions - had.sessions))
    note.save(update_fields=["sessions"])
