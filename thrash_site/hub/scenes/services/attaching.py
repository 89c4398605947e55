"""Attaching things to a scene, and taking them off it."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction

from campaigns import bin, pictures
from campaigns.errors import Refused
from campaigns.models import Member, Picture
from characters.checks.services import Task, check_task
from characters.models import Beat, Fighter, Hook
from combat.models import Encounter, RosterNpc, Tournament
from thrash_site.hub.journal.merging import NoteDraft
from thrash_site.hub.journal.models import Note
from thrash_site.hub.journal.pictures import add_to_note
from thrash_site.hub.journal.services import write_note
from thrash_site.hub.scenes.models import NAME_LENGTH, Attachment, Scene

from .locks import lock_attachment, lock_scene

Kind = Attachment.Kind
MOST_ATTACHMENTS = 30  # of one scene


@dataclass(frozen=True, slots=True)
class Match:
    tournament: Tournament
    key: str = ""


@dataclass(frozen=True, slots=True)
class Compel:
    text: str
    fighter: Fighter | None = None


@dataclass(frozen=True, slots=True)
class Complication:
    text: str
    weight: int
    fighter: Fighter | None = None
    hook: Hook | None = None


Attachable = Note | Fighter | RosterNpc | Picture | Encounter | Beat | Match | Task | Compel | Complication


def _columns(thing: Attachable) -> dict[str, Any]:
    match thing:
        case Note():
            kinds: dict[str, Kind] = {Note.Kind.PLACE: Kind.PLACE, Note.Kind.PERSON: Kind.NPC}
            return {"kind": kinds.get(thing.kind, Kind.HANDOUT), "note": thing}
        case Fighter():
            return {"kind": Kind.NPC, "fighter": thing}
        case RosterNpc():
            return {"kind": Kind.NPC, "npc": thing}
        case Picture():
            return {"kind": Kind.PICTURE, "picture": thing}
        case Encounter():
            return {"kind": Kind.FIGHT, "encounter": thing}
        case Match():
            return {"kind": Kind.MATCH, "tournament": thing.tournament, "match": thing.key}
        case Task():
            check_task(thing, rolling=0)
            numbers = {"target": thing.target, "goal": thing.goal, "attribute": thing.attribute}
            return {"kind": Kind.CHECK, "name": thing.purpose, "check_kind": thing.kind, **numbers}
        case Compel():
            return {"kind": Kind.COMPEL, "text": thing.text, "fighter": thing.fighter}
        case Complication():
            whose = {"fighter": thing.hook.fighter if thing.hook else thing.fighter, "hook": thing.hook}
            return {"kind": Kind.COMPLICATION, "text": thing.text, "weight": thing.weight, **whose}
        case Beat():
            whose = {"fighter": thing.fighter, "hook": thing.hook}
            return {"kind": Kind(thing.kind), "text": thing.text, "weight": thing.amount, "beat": thing, **whose}


@transaction.atomic
def attach(*, scene: Scene, thing: Attachable, replacing: Attachment | None = None) -> Attachment:
    """The same thing again gives the same attachment. One that is `replacing` another takes its place, unused."""
    scene, columns = lock_scene(scene), _columns(thing)
    called = set(thing.called) if isinstance(thing, Task) else set()
    for same in scene.attachments.filter(**columns):
        if set(same.called.all()) == called:
            return same
    attachment = Attachment(scene=scene, **columns)
    if replacing:
        replacing = lock_attachment(replacing)
        attachment.created = replacing.created
        replacing.delete()
    if scene.attachments.count() >= MOST_ATTACHMENTS:
        raise Refused(f"A scene holds {MOST_ATTACHMENTS} things. Split it in two.")
    attachment.name = str(attachment.thing or attachment.name)[:NAME_LENGTH]
    attachment.save()
    attachment.called.set(called)
    return attachment


@transaction.atomic
def attach_new_note(
    *, scene: Scene, member: Member, draft: NoteDraft, picture: pictures.NewPicture | None, key: UUID
) -> Attachment:
    scene = lock_scene(scene)
    note = write_note(member=member, draft=draft, key=key)
    if picture:
        add_to_note(member=member, note=note, new=picture)
    return attach(scene=scene, thing=note)


@transaction.atomic
def attach_new_picture(*, scene: Scene, picture: pictures.NewPicture) -> Attachment:
    return attach(scene=scene, thing=pictures.add_picture(campaign=scene.campaign, new=picture))


@transaction.atomic
def detach(*, attachment: Attachment) -> None:
    """What exists only here goes in the bin: a check's or a beat's words, or a picture with no other owner."""
    attachment = lock_attachment(attachment)
    scene = attachment.scene
    if attachment.kind in Attachment.THINGS and not attachment.picture_id:
        attachment.delete()
    else:
        bin.put(attachment, campaign=scene.campaign, kind="Part of a scene", title=f"{scene}: {attachment}")
