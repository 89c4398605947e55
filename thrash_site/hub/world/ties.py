"""Who is tied to whom, as one member knows it: by a hook, by a faction, or by a note that names them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from django.db.models import Prefetch, Q

from campaigns.models import Member
from characters.models import Fighter, Hook
from characters.story.selectors import BUILDS
from combat.models import RosterNpc
from thrash_site.hub.journal.factions import memberships
from thrash_site.hub.journal.markdown import links_in
from thrash_site.hub.journal.models import Note, names_in
from thrash_site.hub.journal.targets import Directory, Target, target_of
from thrash_site.hub.journal.wikilinks import name_key

from .backlinks import LinkingNote, all_names, led_to, linking_notes, names_of

MOST_READ = 40  # of each kind of tie, in one look
DRAWN = ("note", "fighter", "npc")
NOTE = ("title", "kind", "secret", "campaign_id")
FIGHTER = ("name", "is_npc", "campaign_id")


@dataclass(frozen=True, slots=True)
class Tie:
    kind: Literal["hook", "member", "link"]
    source: Target  # the hook's fighter, the member, or the note with the link in it
    target: Target
    label: str = ""  # the hook's name, or the member's role
    secret: bool = False


def _ids(targets: Collection[Target], table: str) -> list[str]:
    return [each.id for each in targets if each.table == table]


def _of(prefix: str, fields: tuple[str, ...]) -> list[str]:
    return [f"{prefix}__{name}" for name in fields]


class Ties:
    def __init__(self, member: Member) -> None:
        self.member, self.directory = member, Directory(member)

    def touching(self, targets: Collection[Target], *, incoming: bool) -> list[Tie]:
        """Those that have one of the targets at an end. Without `incoming`, no other note's links are looked for."""
        notes, refs = Note.objects.seen_by(self.member), {each.ref for each in targets}
        inner = {name_key(each.name) for each in targets}
        own = linking_notes(self.member, notes.filter(pk__in=_ids(targets, "note")), None, len(targets))
        linking = [_only(each, {*islice(each.names, MOST_READ), *inner}) for each in own]
        if incoming:
            names = names_of(self.member, targets)
            linking += [_only(each, names) for each in linking_notes(self.member, notes, names, MOST_READ)]
        self.directory.learn(
            all_names([*(each.names for each in linking), *(names for *_, names in self._hook_links)]) | inner
        )
        linked = (
            Tie("link", each.note, target, secret=key not in each.shared)
            for each in linking
            for key, longer in each.names.items()
            for target in led_to(self.directory, {key: longer}, each.meant)
        )
        ties = (*self._hook_ties(), *self._memberships(targets), *self._ticked(targets), *linked)
        return [
            tie
            for tie in ties
            if tie.target.table in DRAWN
            and tie.source.ref != tie.target.ref
            and refs & {tie.source.ref, tie.target.ref}
        ]

    @cached_property
    def _hooks(self) -> list[Hook]:
        """Those in play."""
        hooks = Hook.objects.seen_by(self.member).filter(status__in=[Hook.Status.OPEN, Hook.Status.DORMANT])
        hooks = hooks.select_related("fighter").defer(*BUILDS)
        pointed = (
            Prefetch("subjects", Note.objects.only(*NOTE)),
            Prefetch("npcs", Fighter.objects.only(*FIGHTER)),
            Prefetch("roster_npcs", RosterNpc.objects.only("name")),
        )
        return list(hooks.prefetch_related(*pointed) if self.member.is_gm else hooks)

    @cached_property
    def _hook_links(self) -> list[tuple[Hook, bool, dict[str, list[str]]]]:
        """The names in each hook's notes, and whether those notes are secret."""
        texts = [(hook, hook.secret, hook.notes) for hook in self._hooks]
        texts += [(hook, True, hook.gm_notes) for hook in self._hooks if self.member.is_gm]
        return [(hook, secret, names_in(links_in(text, plain=True))) for hook, secret, text in texts]

    def _hook_ties(self) -> Iterator[Tie]:
        for hook, secret, names in self._hook_links:
            for target in led_to(self.directory, names):
                yield Tie("hook", target_of(hook.fighter), target, hook.name, secret)
        for hook in self._hooks if self.member.is_gm else ():
            for row in (*hook.subjects.all(), *hook.npcs.all(), *hook.roster_npcs.all()):
                yield Tie("hook", target_of(hook.fighter), target_of(row), hook.name, secret=True)

    def _memberships(self, targets: Collection[Target]) -> Iterator[Tie]:
        joins = Q(*((f"{table}__in", _ids(targets, table)) for table in DRAWN), _connector=Q.OR)
        is_joined = Q(faction__in=_ids(targets, "note"))
        rows = memberships(self.member).select_related("faction", *DRAWN)
        rows = rows.only(
            "role", "secret", *_of("faction", NOTE), *_of("note", NOTE), *_of("fighter", FIGHTER), "npc__name"
        )
        for row in (*rows.filter(joins)[:MOST_READ], *rows.filter(is_joined)[:MOST_READ]):
            yield Tie("member", target_of(row.who), target_of(row.faction), row.role, row.secret)

    def _ticked(self, targets: Collection[Target]) -> Iterator[Tie]:
        """The fighters that were ticked on a note's form."""
        rows = Note.fighters.through.objects.filter(note__campaign_id=self.member.campaign_id)
        if not self.member.is_gm:
            rows = rows.filter(note__secret=False, fighter__is_npc=False)
        rows = rows.select_related("note", "fighter").only(*_of("note", NOTE), *_of("fighter", FIGHTER))
        for ends in Q(note__in=_ids(targets, "note")), Q(fighter__in=_ids(targets, "fighter")):
            for row in rows.filter(ends).order_by("-pk")[:MOST_READ]:
                yield Tie("link", target_of(row.note), target_of(row.fighter))


def _only(note: LinkingNote, names: Collection[str]) -> LinkingNote:
    return replace(note, names={key: longer for key, longer in note.names.items() if key in names})
