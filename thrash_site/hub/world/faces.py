"""What stands for a fighter, an NPC or a note in the web."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse

from campaigns.models import Member, Picture
from characters.art import figure_url
from characters.figures import Look
from characters.models import Fighter
from characters.rules.looks import usual_look
from combat.models import RosterNpc
from thrash_site.hub.journal.models import Note
from thrash_site.hub.journal.selectors import first_picture
from thrash_site.hub.journal.targets import Target

ICONS = {"faction": "flag", "place": "home", "event": "calendar", "handout": "book"}


@dataclass(frozen=True, slots=True)
class Face:
    image: str = ""
    colour: str = ""  # behind the image
    icon: str = ""  # in place of one


def faces_of(member: Member, targets: Collection[Target]) -> dict[str, Face]:
    """By `Target.ref`. A note has its first picture; a person without one has the look that their name gives."""
    fighters = Fighter.objects.seen_by(member).filter(pk__in=[each.id for each in targets if each.table == "fighter"])
    npcs = RosterNpc.objects.filter(pk__in=[each.id for each in targets if each.table == "npc"])
    notes = Note.objects.seen_by(member).filter(pk__in=[each.id for each in targets if each.table == "note"])
    faces = {
        f"note:{pk}": _pictured(member, picture) or _of_note(*note)
        for pk, picture, *note in notes.values_list("pk", first_picture(member), "title", "kind")
    }
    faces |= {f"npc:{npc.pk}": _pictured(member, npc.picture_id) or _drawn(npc.look) for npc in npcs.defer("stored")}
    for fighter in fighters:
        fighter.campaign = member.campaign
        portrait = (
            f"{reverse('characters:portrait', args=[member.campaign_id, fighter.pk])}?v={fighter.portrait_version}"
        )
        usual = Face(portrait) if fighter.portrait_version else _drawn(fighter.look)
        faces[f"fighter:{fighter.pk}"] = _pictured(member, fighter.picture_id) or usual
    return faces


def _pictured(member: Member, picture_id: UUID | None) -> Face | None:
    return Face(Picture(pk=picture_id, campaign=member.campaign).thumbnail_url) if picture_id else None


def _of_note(title: str, kind: str) -> Face:
    return _drawn(usual_look(title)) if kind == Note.Kind.PERSON else Face(icon=ICONS.get(kind, "pen"))


def _drawn(look: Look) -> Face:
    return Face(figure_url(look, crop="face"), look.main)
