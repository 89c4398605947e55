"""The campaign as a book: its cast, its sessions with their fights, and the journal."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Prefetch

from campaigns.models import GameSession, Member
from characters.models import Fighter
from combat.models import MatchFight
from thrash_site.accounts.models import User
from thrash_site.hub.journal.models import Note
from thrash_site.hub.journal.rendering import Renderer
from thrash_site.hub.journal.selectors import with_links
from thrash_site.hub.sessions.recap import recaps

NOTE_PARTS = {
    "person": "People",
    "place": "Places",
    "faction": "Factions",
    "event": "Events",
    "handout": "Handouts",
    "other": "Other notes",
}
PARTS = {"cast": "Cast", "sessions": "Sessions"} | NOTE_PARTS
LAST_SESSION = 1_000_000


@dataclass(frozen=True, slots=True)
class Contents:
    parts: frozenset[str] = frozenset(PARTS)
    first: int = 1
    last: int = LAST_SESSION
    secrets: bool = False

    def covers(self, note: Note) -> bool:
        """A note that is linked to no session belongs in every volume."""
        return not note.sessions or any(self.first <= number <= self.last for number in note.sessions)


def chronicle_context(member: Member, contents: Contents) -> dict[str, object]:
    """Unless the GM asks for secrets, it is read as a spectator would read it, so that it is safe to hand round."""
    reader = member if contents.secrets else Member(campaign=member.campaign, role=Member.Role.SPECTATOR)
    numbers = (contents.first, contents.last)
    notes = with_links(Note.objects.seen_by(reader), reader).defer("text", "gm_text").order_by("title", "pk")
    listed = [note for note in notes if contents.covers(note)]
    cast = Fighter.objects.filter(is_npc=False, approved__isnull=False)
    chapters = _chapters(reader, numbers, listed) if "sessions" in contents.parts else []
    texts = [*(note.body_for(reader) for note in listed), *(str(chapter["recap"]) for chapter in chapters)]
    return {
        "renderer": Renderer(reader, texts, paper=True),
        "secrets": contents.secrets,
        "cast": cast.listed_for(reader) if "cast" in contents.parts else [],
        "chapters": chapters,
        "note_groups": [
            (title, group)
            for kind, title in NOTE_PARTS.items()
            if kind in contents.parts and (group := [note for note in listed if note.kind == kind])
        ],
    }


def _chapters(reader: Member, numbers: tuple[int, int], notes: list[Note]) -> list[dict[str, object]]:
    """A session that has no row of its own, or is under way, still has a chapter if a fight ended in it.

    A chapter lists only the fights that its recap does not give already.
    """
    finished = reader.campaign.game_sessions.finished().filter(number__range=numbers)
    attendees = Prefetch("attendees", User.objects.order_by("username"))
    sessions = {session.number: session for session in finished.prefetch_related(attendees)}
    mentions = defaultdict(list)
    for note in notes:
        for number in note.sessions:
            mentions[number].append(note.title)
    campaign = reader.campaign
    fought = campaign.encounters.filter(session__range=numbers).values_list("session", flat=True)
    typed = MatchFight.objects.filter(tournament__campaign=campaign, session__range=numbers)
    rowless = {*fought, *typed.values_list("session", flat=True)} - sessions.keys()
    told = recaps(campaign, [*sessions.values(), *(GameSession(number=number) for number in rowless if number)])
    return [
        {
            "number": number,
            "session": sessions.get(number),
            "recap": recap.text,
            "fights": over,
            "notes": mentions[number],
        }
        for number, recap in sorted(told.items())
        if (over := [fight for fight in recap.untold if fight.ended]) or number in sessions
    ]
