"""What links lead to: notes, fighters, NPCs, hooks and sessions, as one member may know of them.

Only rows that the member may see are ever read, so to them a link to a secret is a link to nothing.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import F, Func, Q, QuerySet, TextField, Value
from django.db.models.expressions import Combinable
from django.urls import reverse

from campaigns.models import GameSession, Member
from characters.models import Fighter, Hook
from combat.models import RosterNpc
from thrash_site.accounts.names import ALPHABETICAL

from .models import FormerName, NameKey, Note
from .wikilinks import Link, Reading, name_key

_SESSION = re.compile(r"session ([1-9][0-9]{0,6})")
_NOTHING, _NO = Value(""), Value(False)


@dataclass(frozen=True)
class TargetTable:
    route: str
    rows: Callable[[Member], QuerySet[Any]]
    name: str = "name"
    id: str = "pk"
    detail: Combinable = _NOTHING
    secret: Combinable = _NO
    owner: Combinable = _NOTHING


def _npcs(member: Member) -> QuerySet[RosterNpc]:
    return RosterNpc.objects.filter(campaign_id=member.campaign_id) if member.is_gm else RosterNpc.objects.none()


# Of two things with one name, a link takes one that is no secret, and then the earlier here.
TABLES = {
    "note": TargetTable(
        "hub:note", lambda member: Note.objects.seen_by(member), "title", detail=F("kind"), secret=F("secret")
    ),
    "fighter": TargetTable("characters:sheet", lambda member: Fighter.objects.seen_by(member), secret=F("is_npc")),
    "npc": TargetTable("combat:npc", _npcs, secret=Value(True)),
    "hook": TargetTable(
        "story:hook",
        lambda member: Hook.objects.seen_by(member),
        detail=F("fighter__name"),
        secret=F("secret"),
        owner=F("fighter_id"),
    ),
    "session": TargetTable(
        "hub:session", lambda member: GameSession.objects.filter(campaign_id=member.campaign_id), "title", "number"
    ),
}


@dataclass(frozen=True, slots=True)
class Target:
    table: str  # a key of TABLES
    id: str  # a UUID, or a session's number
    name: str
    detail: str = ""  # a note's kind, or the name of a hook's fighter
    secret: bool = False
    owner: str = ""  # the id of a hook's fighter

    @property
    def ref(self) -> str:
        return f"{self.table}:{self.id}"

    @property
    def kind(self) -> str:
        """In a word, which may also stand before the name in a link: `[[Fighter/Sora]]`."""
        if self.table == "note":
            return self.detail.capitalize()
        return "NPC" if self.table in ("fighter", "npc") and self.secret else self.table.capitalize()

    @property
    def full_name(self) -> str:
        """For when something else has the same name. A hook goes by its fighter: `[[Sora/Dangerous Rival]]`."""
        if self.table == "session":
            return f"Session {self.id}"
        return f"{ {'note': 'Note', 'hook': self.detail}.get(self.table, self.kind) }/{self.name}"

    @property
    def rank(self) -> tuple[bool, int, str]:
        return self.secret, list(TABLES).index(self.table), self.id

    def url(self, campaign_id: UUID) -> str:
        return reverse(TABLES[self.table].route, args=[campaign_id, self.id])


def target_of(row: Note | Fighter | RosterNpc | Hook | GameSession) -> Target:
    match row:
        case Note():
            return Target("note", str(row.pk), row.title, row.kind, row.secret)
        case Fighter():
            return Target("fighter", str(row.pk), row.name, secret=row.is_npc)
        case RosterNpc():
            return Target("npc", str(row.pk), row.name, secret=True)
        case Hook():
            return Target("hook", str(row.pk), row.name, row.fighter.name, row.secret, str(row.fighter_id))
    return Target("session", str(row.number), row.title or str(row))


class TextColumn(Func):
    """Any value as text of one collation, so that columns of different tables can be read in one query."""

    template = f"(%(expressions)s)::text COLLATE {ALPHABETICAL}"
    output_field = TextField()


def find_targets(member: Member, narrow: Callable[[str, QuerySet[Any]], QuerySet[Any]]) -> list[Target]:
    """In one query. `narrow` takes each table's key and the rows that the member may see, with `key` for the name."""

    def columns(key: str, table: TargetTable) -> QuerySet[Any]:
        wanted = (
            Value(key),
            TextColumn(table.id),
            TextColumn(table.name),
            TextColumn(table.detail),
            table.secret,
            TextColumn(table.owner),
        )
        return narrow(key, table.rows(member).order_by().alias(key=NameKey(table.name)).values_list(*wanted))

    first, *rest = (columns(key, table) for key, table in TABLES.items())
    return [
        Target(table, id, name or (f"Session {id}" if table == "session" else ""), *more)
        for table, id, name, *more in first.union(*rest, all=True)
    ]


def former_names(member: Member) -> QuerySet[FormerName]:
    """Whether the member may know what has the name is still to be asked."""
    names = FormerName.objects.filter(campaign_id=member.campaign_id)
    return names if member.is_gm else names.filter(secret=False)


class Directory:
    """What some names mean to a member. It takes two queries, or none for no names."""

    def __init__(self, member: Member, keys: Iterable[str] = ()) -> None:
        self.member = member
        self._holders: dict[str, list[Target]] = {}  # those that have each name now, and then those that had it
        self.learn(keys)

    def learn(self, keys: Iterable[str]) -> None:
        parts = {part.strip() for key in keys for part in (key, *key.split("/", 1))}
        if not (new := parts - {"", *self._holders}):
            return
        had = former_names(self.member).annotate(key=NameKey("name")).filter(key__in=new).order_by("-until")
        earlier = [
            (key, table, str(id))
            for key, *ids in had.values_list("key", "note", "fighter", "npc", "hook", "session__number")
            for table, id in zip(TABLES, ids, strict=True)
            if id
        ]
        numbers = {key: match[1] for key in new if (match := _SESSION.fullmatch(key))}
        ids = defaultdict(list, session=list(numbers.values()))
        for _, table, id in earlier:
            ids[table].append(id)
        found = find_targets(
            self.member, lambda table, rows: rows.filter(Q(key__in=new) | Q(**{f"{TABLES[table].id}__in": ids[table]}))
        )
        by_id = {(target.table, target.id): target for target in found}
        holders: dict[str, list[Target]] = {key: [] for key in new}
        for key, number in numbers.items():
            if ("session", number) in by_id or int(number) <= self.member.campaign.next_session:
                holders[key].append(Target("session", number, f"Session {number}"))
        for target in sorted(found, key=lambda target: target.rank):
            holders.get(name_key(target.name), []).append(target)
        for key, table, id in earlier:
            if (table, id) in by_id:
                holders[key].append(by_id[table, id])
        self._holders |= holders

    def holders(self, key: str) -> list[Target]:
        """All that a name may mean, the likeliest first. The name must have been learnt."""
        if (found := self._holders.get(key, [])) or "/" not in key:
            return found
        head, name = (part.strip() for part in key.split("/", 1))
        owners = {target.id for target in self._holders.get(head, ())}
        named = self._holders.get(name, ())
        return [each for each in named if each.owner in owners or head in (each.table, each.kind.lower())]

    def named(self, key: str, meant: Mapping[str, str] | None = None) -> Target | None:
        """`meant` is that of the note that the name stands in."""
        holders, id = self.holders(key), (meant or {}).get(key)
        return next((each for each in holders if each.id == id), holders[0] if holders else None)

    def resolve(self, link: Link, meant: Mapping[str, str] | None = None) -> tuple[Reading, Target] | None:
        return next(((each, target) for each in link.readings if (target := self.named(each.key, meant))), None)
