"""The notes and other texts that link to something."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet, Value
from django.urls import reverse

from campaigns.models import GameSession, Member
from characters.models import Hook
from combat.models import RosterNpc
from thrash_site.hub.journal.factions import clocks
from thrash_site.hub.journal.markdown import links_in
from thrash_site.hub.journal.models import UNREAD, NameKey, Note, names_in
from thrash_site.hub.journal.services import list_links
from thrash_site.hub.journal.targets import Directory, Target, TextColumn, former_names
from thrash_site.hub.journal.wikilinks import name_key
from thrash_site.hub.scenes.models import Scene


@dataclass(frozen=True)
class LinkingText:
    """A text outside the journal that may have links in it."""

    kind: str  # may have `{}` for the column `detail`
    rows: Callable[[Member], QuerySet[Any]]
    text: str
    route: str
    id: str = "pk"
    name: str = "name"
    detail: str = "pk"
    gm_only: bool = False
    plain: bool = True


def _hooks(member: Member) -> QuerySet[Hook]:
    return Hook.objects.seen_by(member)


def _scenes(member: Member) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign_id=member.campaign_id).order_by("-created")


TEXTS = (
    LinkingText("Hook of {}", _hooks, "notes", "story:hook", detail="fighter__name"),
    LinkingText("Hook of {}", _hooks, "gm_notes", "story:hook", detail="fighter__name", gm_only=True),
    LinkingText(
        "NPC",
        lambda member: RosterNpc.objects.filter(campaign_id=member.campaign_id),
        "notes",
        "combat:npc",
        gm_only=True,
    ),
    LinkingText(
        "Recap of session {}",
        lambda member: GameSession.objects.finished().filter(campaign_id=member.campaign_id).order_by("-number"),
        "recap",
        "hub:session",
        id="number",
        name="title",
        detail="number",
    ),
    LinkingText(
        "Goals",
        lambda member: clocks(member).order_by("note__title"),
        "goals",
        "hub:note",
        name="note__title",
        gm_only=True,
    ),
    LinkingText("Scene", _scenes, "read_aloud", "hub:scene", name="title", gm_only=True, plain=False),
    LinkingText("Scene", _scenes, "notes", "hub:scene", name="title", gm_only=True, plain=False),
)


@dataclass(frozen=True, slots=True)
class Backlink:
    name: str
    kind: str
    url: str
    secret: bool


@dataclass(frozen=True, slots=True)
class LinkingNote:
    note: Target
    names: Mapping[str, Sequence[str]]  # as `Note.links`
    meant: Mapping[str, str]
    shared: Container[str]  # those of the names that are not in GM-only passages alone


def names_of(member: Member, targets: Collection[Target]) -> set[str]:
    """Every name by which a link might lead to one of these."""
    columns = {"note": "note", "fighter": "fighter", "npc": "npc", "hook": "hook", "session": "session__number"}
    wanted = Q(fighter__in=[each.owner for each in targets if each.owner])
    for each in targets:
        wanted |= Q(**{columns[each.table]: each.id})
    former = list(former_names(member).filter(wanted).values_list("name", *columns.values()))

    def called(id: str, name: str) -> set[str]:
        return {name_key(each) for each in (name, *(old for old, *ids in former if id in map(str, ids)))} - {""}

    names = set()
    for each in targets:
        own = called(each.id, each.name) | ({name_key(each.full_name)} if each.table == "session" else set())
        heads = {each.table, each.kind.lower(), *(called(each.owner, each.detail) if each.owner else ())}
        names |= own | {f"{head}/{name}" for head in heads for name in own}
    return names


def linking_notes(member: Member, notes: QuerySet[Note], names: Collection[str] | None, most: int) -> list[LinkingNote]:
    """The latest of these notes that use one of the names, or with None the latest of them all."""
    column = "gm_links" if member.is_gm else "links"
    if names is not None:
        notes = notes.filter(**{f"{column}__has_any_keys": [*names, UNREAD]})
    rows = notes.order_by("-written").values_list(column, "meant", "links", "pk", "title", "kind", "secret")[:most]
    if any(UNREAD in links for links, *_ in rows):
        list_links(campaign_id=member.campaign_id)
        rows = rows.all()
    return [LinkingNote(Target("note", str(pk), *row), used, meant, shared) for used, meant, shared, pk, *row in rows]


def led_to(
    directory: Directory, names: Mapping[str, Sequence[str]], meant: Mapping[str, str] | None = None
) -> list[Target]:
    """What a text's links lead to. The directory must know `all_names` of them."""
    read = (key for key, longer in names.items() if not any(map(directory.named, longer)))
    return [target for key in read if (target := directory.named(key, meant))]


def all_names(texts: Iterable[Mapping[str, Sequence[str]]]) -> set[str]:
    return {each for names in texts for key, longer in names.items() for each in (key, *longer)}


def backlinks(member: Member, target: Target, most: int) -> tuple[list[Backlink], bool]:
    """The latest notes first. Also says whether there may be more of them."""
    names = names_of(member, [target])
    notes = Note.objects.seen_by(member)
    linking = linking_notes(member, notes.exclude(pk=target.id) if target.table == "note" else notes, names, most + 1)
    texts = [(_backlink(each, names, member), each.names, each.meant) for each in linking[:most]]
    texts += [(backlink, used, {}) for backlink, used in _other_texts(member, names, most)]
    texts = [(backlink, {key: used[key] for key in names & used.keys()}, meant) for backlink, used, meant in texts]
    directory = Directory(member, all_names(used for _, used, _ in texts))
    found: dict[str, Backlink] = {}
    for backlink, used, meant in texts:
        if any(each.ref == target.ref for each in led_to(directory, used, meant)):
            found.setdefault(backlink.url, backlink)
    found.pop(target.url(member.campaign_id), None)
    return list(found.values()), len(linking) > most


def _backlink(linking: LinkingNote, names: Iterable[str], member: Member) -> Backlink:
    note = linking.note
    secret = note.secret or not any(name in linking.shared for name in names)
    return Backlink(note.name, note.kind, note.url(member.campaign_id), secret)


def _other_texts(member: Member, names: Collection[str], most: int) -> list[tuple[Backlink, dict[str, list[str]]]]:
    """These are few beside the notes, so they are searched, and not indexed."""
    plain_names = sorted(name for name in names if name.partition("/")[2] not in names)
    named = Q(*(("key__contains", name) for name in plain_names), _connector=Q.OR)
    sources = [source for source in TEXTS if member.is_gm or not source.gm_only]

    def rows(place: int, source: LinkingText) -> QuerySet[Any]:
        linked = source.rows(member).filter(**{f"{source.text}__regex": r"\[\[|@"})
        columns = (TextColumn(name) for name in (source.id, source.name, source.detail, source.text))
        found: QuerySet[Any] = linked.alias(key=NameKey(source.text)).filter(named).values_list(Value(place), *columns)
        return found[:most]

    first, *rest = (rows(place, source) for place, source in enumerate(sources))
    found = []
    for place, id, name, detail, text in first.union(*rest, all=True):
        source = sources[place]
        kind, url = source.kind.format(detail), reverse(source.route, args=[member.campaign_id, id])
        backlink = Backlink(name or kind, kind if name else "", url, source.gm_only)
        found.append((backlink, names_in(links_in(text, plain=source.plain))))
    return found
