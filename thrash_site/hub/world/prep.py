"""For the GM's prep: what each hook is about, and who is in more than one fighter's story. It takes one query."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Q, UUIDField
from django.db.models.functions import Coalesce

from characters.models import Fighter, Hook
from characters.story.threads import HookThread, Threads
from combat.models import RosterNpc
from thrash_site.hub.journal.models import Faction, FactionMember, Note
from thrash_site.hub.journal.targets import Target, target_of

_NOTE = ("pk", "title", "kind", "secret", "faction__goals", "faction__size", "faction__filled")


@dataclass
class Subject:
    target: Target
    clock: Faction | None = None
    hooks: dict[UUID, Hook] = field(default_factory=dict)

    @property
    def fighters(self) -> dict[Fighter, list[Hook]]:
        by_fighter = defaultdict(list)
        for hook in self.hooks.values():
            by_fighter[hook.fighter].append(hook)
        return dict(sorted(by_fighter.items(), key=lambda each: each[0].name))


@dataclass(frozen=True, slots=True)
class HookSubjects:
    notes: dict[UUID, list[Target]]  # by hook, those that it points at, and the factions of those and of its NPCs
    shared: list[Subject]


def hook_subjects(everyone: Sequence[Threads]) -> HookSubjects:
    """A hook about a member of a faction is about that faction too."""
    in_play = (thread for each in everyone for thread in each.hooks_in_play)
    threads = {thread.hook.pk: thread for thread in in_play if thread.npcs or thread.has_subjects}
    if not threads:
        return HookSubjects({}, [])
    subjects: dict[str, Subject] = {}
    notes: dict[UUID, list[Target]] = defaultdict(list)
    for hook, found in _subjects(threads):
        subject = subjects.setdefault(found.target.ref, found)
        if hook.pk not in subject.hooks and found.target.table == "note":
            notes[hook.pk].append(found.target)
        subject.hooks[hook.pk] = hook
    shared = [each for each in subjects.values() if len(each.fighters) > 1]
    shared.sort(key=lambda each: (-len(each.fighters), each.target.kind != "Faction", each.target.name))
    return HookSubjects(dict(notes), shared)


def _subjects(threads: dict[UUID, HookThread]) -> Iterator[tuple[Hook, Subject]]:
    hooks_of = defaultdict(list, {id: [thread.hook] for id, thread in threads.items()})  # by a hook's id, or an NPC's
    for thread in threads.values():
        for npc in thread.npcs:
            assert isinstance(npc, Fighter | RosterNpc)
            hooks_of[npc.pk].append(thread.hook)
            yield thread.hook, Subject(target_of(npc))
    npcs, hooks = [id for id in hooks_of if id not in threads], list(threads)
    pointed = Note.objects.filter(hooks__in=hooks).order_by().values_list("hooks", *_NOTE)
    joined = FactionMember.objects.filter(
        Q(fighter__in=npcs) | Q(npc__in=npcs) | Q(note__hooks__in=hooks), faction__kind=Note.Kind.FACTION
    )
    through = Coalesce("fighter", "npc", "note__hooks", output_field=UUIDField())
    rows: Any = pointed.union(joined.order_by().values_list(through, *(f"faction__{name}" for name in _NOTE)))
    for id, pk, title, kind, secret, goals, size, filled in sorted(rows, key=lambda row: row[2]):
        clock = Faction(goals=goals, size=size, filled=filled) if goals and kind == Note.Kind.FACTION else None
        for hook in hooks_of[id]:
            yield hook, Subject(Target("note", str(pk), title, kind, secret), clock)
