"""The campaign session by session, as one member knows it: scenes, fights, turns of the story, events and clocks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q

from campaigns.models import GameSession, Member
from characters.models import Beat, Fighter, LedgerEntry
from characters.story.selectors import BUILDS
from combat.results import when_begun
from thrash_site.hub.journal.factions import clocks
from thrash_site.hub.journal.models import Faction, Note
from thrash_site.hub.journal.targets import Target
from thrash_site.hub.sessions.recap import recaps
from thrash_site.hub.sessions.record import unreversed_rows
from thrash_site.hub.showing.models import Kind, Showing

MOST_NOTES = 8  # of one session, and of the events that have none


@dataclass(frozen=True, slots=True)
class Happening:
    when: datetime
    icon: str
    title: str
    url: str = ""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class ClockMove:
    faction: Note
    before: int
    clock: Faction  # as the session left it
    secret: bool


@dataclass
class Chapter:
    session: GameSession
    recap: str = ""
    debuts: list[Fighter] = field(default_factory=list)
    happenings: list[Happening] = field(default_factory=list)
    moves: list[ClockMove] = field(default_factory=list)
    notes: list[Target] = field(default_factory=list)  # events first
    more_notes: int = 0


def chapters(member: Member, numbers: Sequence[int]) -> list[Chapter]:
    campaign = member.campaign
    rows = {session.number: session for session in campaign.game_sessions.filter(number__in=numbers)}
    found = {number: Chapter(rows.get(number) or GameSession(campaign=campaign, number=number)) for number in numbers}
    for number, recap in recaps(campaign, [each.session for each in found.values()]).items():
        found[number].recap = recap.text if found[number].session.finished else ""
        found[number].happenings += [
            Happening(when_begun(fight), "bolt", str(fight), fight.get_absolute_url(), fight.result)
            for fight in recap.fights
        ]
    beats = Beat.objects.filter(fighter__campaign=campaign, session__in=numbers).standing()
    for beat in beats.select_related("fighter", "hook").defer(*BUILDS):
        found[beat.session].happenings.append(Happening(beat.created, "star", f"{beat.fighter} · {beat.title}"))
    scenes = (
        Showing.objects.seen_by(member)
        .filter(kind=Kind.SCENE, session__in=numbers)
        .only("title", "session", "shown", "campaign_id")
    )
    for scene in {(each.session, each.title): each for each in scenes}.values():  # each as it was first shown
        found[scene.session].happenings.append(Happening(scene.shown, "book", scene.title, scene.get_absolute_url()))
    for chapter in found.values():
        chapter.happenings.sort(key=lambda each: each.when)
    for won in campaign.tournaments.won_in(numbers):
        crowned = Happening(won.created, "trophy", str(won), won.get_absolute_url(), f"Champion: {won.champion}")
        found[won.won_in_session or 0].happenings.append(crowned)
    debuts = unreversed_rows(campaign, LedgerEntry.Source.START).filter(session__in=numbers)
    for row in debuts.select_related("fighter").order_by("fighter__name"):
        row.fighter.campaign = campaign
        found[row.session].debuts.append(row.fighter)
    _add_clocks(member, found)
    _add_notes(member, found)
    return list(found.values())


def _add_clocks(member: Member, found: dict[int, Chapter]) -> None:
    moved = clocks(member).filter(progress__has_any_keys=[str(number) for number in found]).select_related("note")
    for faction in moved.only("progress", "shown", "note__title", "note__secret", "note__campaign_id").order_by(
        "note__title"
    ):
        for number, (before, after, size) in faction.progress.items():
            if chapter := found.get(int(number)):
                secret = faction.note.secret or not faction.shown
                chapter.moves.append(ClockMove(faction.note, before, Faction(size=size, filled=after), secret))


def _add_notes(member: Member, found: dict[int, Chapter]) -> None:
    notes = (
        Note.objects.seen_by(member)
        .filter(sessions__overlap=list(found))
        .alias(is_event=Q(kind=Note.Kind.EVENT))
        .order_by("-is_event", "title")
    )
    for sessions, pk, title, kind, secret in notes.values_list("sessions", "pk", "title", "kind", "secret"):
        for chapter in filter(None, map(found.get, sessions)):
            if len(chapter.notes) < MOST_NOTES:
                chapter.notes.append(Target("note", str(pk), title, kind, secret))
            else:
                chapter.more_notes += 1


def undated_events(member: Member) -> list[Target]:
    events = Note.objects.seen_by(member).filter(kind=Note.Kind.EVENT, sessions=[])
    return [
        Target("note", str(pk), title, kind, secret)
        for pk, title, kind, secret in events.values_list("pk", "title", "kind", "secret")[:MOST_NOTES]
    ]
