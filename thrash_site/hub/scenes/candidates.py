"""The things that a GM can pick from, to attach to a scene."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Picture
from characters.figures import Look
from characters.models import Beat
from combat.models import Encounter, Tournament
from combat.tournaments.board import Board
from thrash_site.hub.journal.models import Note

from .models import Attachment
from .selectors import pictures_of
from .services.attaching import Attachable, Match

Kind = Attachment.Kind
SHOWN = 12  # of each table; typing finds the rest


@dataclass(frozen=True)
class Candidate:
    value: str
    thing: Attachable
    name: str
    about: str = ""
    picture: Picture | None = None
    look: Look | None = None


def _tables(campaign: Campaign, kind: Kind, words: str) -> list[QuerySet[Any]]:
    notes = campaign.notes.filter(title__icontains=words)
    match kind:
        case Kind.PLACE:
            return [notes.filter(kind=Note.Kind.PLACE)]
        case Kind.HANDOUT:
            others = notes.exclude(kind__in=(Note.Kind.PLACE, Note.Kind.PERSON, Note.Kind.HANDOUT))
            return [notes.filter(kind=Note.Kind.HANDOUT), others]
        case Kind.NPC:
            npcs = (campaign.fighters.filter(is_npc=True).order_by("name"), campaign.npcs.all())
            named = [each.filter(name__icontains=words).select_related("picture") for each in npcs]
            return [*named, notes.filter(kind=Note.Kind.PERSON)]
        case Kind.PICTURE:
            return [campaign.pictures.owned().filter(name__icontains=words).order_by("-added")]
        case Kind.FIGHT:
            plans = campaign.encounters.filter(status=Encounter.Status.PREPARED).order_by("-created")
            return [plans.filter(Q(name__icontains=words) | Q(billing__icontains=words))]
        case Kind.MATCH:
            return [campaign.tournaments.filter(champion="", won_in_session=None, called_off=False)]
    plans_of_beats = Beat.objects.filter(fighter__campaign=campaign, kind=kind, state=Beat.State.PLANNED)
    return [plans_of_beats.filter(text__icontains=words).select_related("fighter")]


def _candidates(row: Any) -> Iterator[Candidate]:
    value = str(row.pk)
    match row:
        case Note():
            yield Candidate(value, row, row.title, row.text)
        case Picture():
            yield Candidate(value, row, row.name, picture=row)
        case Encounter():
            yield Candidate(value, row, str(row), row.billing if row.name else "")
        case Beat():
            yield Candidate(value, row, row.fighter.name, row.text)
        case Tournament():
            yield Candidate(value, Match(row), row.name, "Whichever match is next by then")
            for key, card in Board(row).cards.items():
                if not card.match.is_settled:
                    yield Candidate(f"{value} {key}", Match(row, key), f"{row}: {card.title}", card.billing)
        case _:
            yield Candidate(value, row, row.name, getattr(row, "notes", ""), row.picture, row.look)


def candidates(campaign: Campaign, kind: Kind, words: str = "") -> list[Candidate]:
    found = [each for rows in _tables(campaign, kind, words) for row in rows[:SHOWN] for each in _candidates(row)]
    if kind == Kind.MATCH:
        return [each for each in found if words.casefold() in f"{each.name} {each.about}".casefold()]
    pictures = pictures_of([each.thing.pk for each in found if isinstance(each.thing, Note)])
    return [replace(each, picture=each.picture or pictures.get(UUID(each.value))) for each in found]


def picked(campaign: Campaign, kind: Kind, value: str) -> Attachable | None:
    try:
        id = UUID(value.partition(" ")[0])
    except ValueError:
        return None
    found = (each for rows in _tables(campaign, kind, "") for row in rows.filter(pk=id) for each in _candidates(row))
    return next((each.thing for each in found if each.value == value), None)
