"""What of each kind of thing the players get to see."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns import pictures
from campaigns.models import Picture
from characters.figures import Look
from characters.models import Fighter
from combat.models import RosterNpc
from thrash_site.hub.journal.embeds import embed_key, only_embedding
from thrash_site.hub.journal.models import Note
from thrash_site.hub.journal.pictures import keys_in

from .models import Kind, Showing

__all__ = ["Card", "Kind", "Showable", "card_of"]


@dataclass(frozen=True)
class Card:
    kind: Kind
    title: str = ""
    text: str = ""  # Markdown
    picture: Picture | None = None
    source: UUID | None = None
    embedded: Sequence[Picture] = ()
    look: Look | None = None


Showable = Card | Picture | Note | RosterNpc | Fighter | Showing


def card_of(thing: Showable) -> Card:
    match thing:
        case Picture():  # its name is left out, since a file's may give the plot away
            return Card(Kind.PICTURE, picture=thing, source=thing.pk)
        case Note():
            return _of_note(thing)
        case RosterNpc() | Fighter():
            picture = thing.picture or _portrait_of(thing)
            return Card(Kind.NPC, thing.name, picture=picture, source=thing.pk, look=None if picture else thing.look)
        case Showing():
            look = Look.model_validate(thing.stored_look) if thing.stored_look else None
            embedded = list(thing.embedded.all())
            return Card(Kind(thing.kind), thing.title, thing.text, thing.picture, thing.source, embedded, look)
    return thing


def _of_note(note: Note) -> Card:
    """A place is a scene. The text of a GM-only note is the GM's prep, unless the note is a handout."""
    text = note.body if note.kind == Note.Kind.HANDOUT or not note.secret else ""
    shared = [each.picture for each in note.pictures.filter(secret=False).select_related("picture")]
    keys = keys_in(text)
    embedded = [each for each in shared if embed_key(each.name) in keys]
    has_words = bool(text and note.text)
    if note.kind == Note.Kind.HANDOUT and (has_words or len(embedded) > 1):
        shared = [each for each in shared if each not in embedded]
    main = shared[0] if shared else None
    embedded = [each for each in embedded if each != main]
    text = only_embedding(text, {embed_key(each.name) for each in embedded})
    kind = {Note.Kind.PLACE: Kind.SCENE, Note.Kind.PERSON: Kind.NPC}.get(Note.Kind(note.kind), Kind.HANDOUT)
    return Card(kind, note.title, text if has_words or embedded else "", main, note.pk, embedded)


def _portrait_of(npc: RosterNpc | Fighter) -> Picture | None:
    """A copy, since players may not open an NPC's portrait."""
    if not (isinstance(npc, Fighter) and npc.portrait_version):
        return None
    webp = npc.portrait.webp
    copy = pictures.prepare(io.BytesIO(webp), len(webp), name="Portrait")
    return pictures.add_picture(campaign=npc.campaign, new=copy)
