"""Looking up what a request names, a faction's members, and what is tied to something."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist, ValidationError

from campaigns.models import Member
from characters.models import Hook
from characters.story.selectors import BUILDS
from thrash_site.hub.journal.factions import memberships
from thrash_site.hub.journal.models import Note
from thrash_site.hub.journal.targets import TABLES, Target, target_of

from .backlinks import backlinks
from .faces import Face, faces_of
from .ties import DRAWN, FIGHTER, NOTE

LATEST = 12  # notes among the backlinks on something's own page


@dataclass(frozen=True, slots=True)
class ListedMember:
    id: UUID
    target: Target
    face: Face
    role: str
    secret: bool


def row_of(member: Member, ref: str) -> Any:
    """The row with this `Target.ref`. None for one that the member may not see, as for one that does not exist."""
    table, _, id = ref.partition(":")
    with suppress(KeyError, ValueError, ValidationError, ObjectDoesNotExist):
        return TABLES[table].rows(member).get(**{TABLES[table].id: id})
    return None


def members_of(member: Member, faction: Note) -> list[ListedMember]:
    names = (*(f"note__{name}" for name in NOTE), *(f"fighter__{name}" for name in FIGHTER), "npc__name")
    rows = memberships(member).filter(faction=faction).select_related(*DRAWN).only("role", "secret", *names)
    found = [(row, target_of(row.who)) for row in rows]
    faces = faces_of(member, [target for _, target in found])
    return [
        ListedMember(row.pk, target, faces.get(target.ref, Face()), row.role, row.secret or target.secret)
        for row, target in found
    ]


def ties_context(member: Member, target: Target) -> dict[str, Any]:
    """For "hub/world/ties.html"."""
    found, is_cut = backlinks(member, target, LATEST)
    context = {"member": member, "target": target, "backlinks": found, "is_cut": is_cut}
    if target.table in DRAWN:
        joined = memberships(member).filter(**{target.table: target.id}).select_related("faction")
        context["memberships"] = joined.only("role", "secret", *(f"faction__{name}" for name in NOTE))
    if target.table == "note" and member.is_gm:
        context["hooks"] = Hook.objects.filter(subjects=UUID(target.id)).select_related("fighter").defer(*BUILDS)
    return context | {"is_in_the_web": target.table in DRAWN}
