"""Each fighter's motivation and hooks, with how long ago each last came up. The queries do not grow with the party."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Max, Model, Prefetch, Q, QuerySet, Sum, prefetch_related_objects

from campaigns.models import Member
from campaigns.rulebook.schema import Motivation
from characters.models import Beat, Fighter, Hook
from characters.rules import story

OVERDUE = 3  # sessions


@dataclass(frozen=True, slots=True)
class SessionsSince:
    sessions: int | None  # None if it has never come up

    @property
    def tone(self) -> str:
        return "good" if self.sessions == 0 else "warn" if self.sessions is None or self.sessions >= OVERDUE else ""

    def __str__(self) -> str:
        words = {None: "not yet", 0: "this session", 1: "last session"}
        return words.get(self.sessions, f"{self.sessions} sessions ago")


@dataclass(frozen=True, slots=True)
class HookThread:
    hook: Hook
    since: SessionsSince
    aid_left: int
    npcs: Sequence[Model]  # fighters, and NPCs from the roster of the combat app
    has_subjects: bool = True  # False if the GM has pointed it at no note, which saves looking


@dataclass(frozen=True, slots=True)
class Threads:
    fighter: Fighter
    motivation: Motivation | None
    motivation_since: SessionsSince
    spotlight: SessionsSince  # a compel or a complication
    hooks: Sequence[HookThread]
    plans: Sequence[Beat]

    @property
    def hooks_in_play(self) -> list[HookThread]:
        return [each for each in self.hooks if each.hook.is_in_play]

    @property
    def past_hooks(self) -> list[HookThread]:
        return [each for each in self.hooks if not each.hook.is_in_play]


def _with_ties(known: QuerySet[Hook]) -> list[Hook]:
    """With their `majors` and `minors`, which are read only for the hooks that have any."""
    hooks = list(known.annotate(Count("npcs"), Count("roster_npcs"), Count("subjects")).order_by("created"))
    for ties, name in (("npcs", "majors"), ("roster_npcs", "minors")):
        tied = [hook for hook in hooks if getattr(hook, f"{ties}__count")]
        prefetch_related_objects(tied, Prefetch(ties, to_attr=name))
    return hooks


def threads_of(fighters: Sequence[Fighter], member: Member, plans: Sequence[Beat] | None = None) -> list[Threads]:
    """`plans` are read here, unless the caller has them."""
    now, rulebook = member.campaign.next_session, member.campaign.rulebook
    beats = Beat.objects.seen_by(member).filter(fighter__in=fighters)
    totals = {"last": Max("session"), "this_session": Sum("amount", filter=Q(session=now), default=0)}
    came_up = list(beats.standing().order_by().values("fighter", "hook", "kind").annotate(**totals))
    spent = {row["hook"]: row["this_session"] for row in came_up if row["kind"] == Beat.Kind.AID}
    if plans is None:
        plans = list(beats.filter(state=Beat.State.PLANNED).select_related("hook")) if member.is_gm else []
    known = Hook.objects.seen_by(member).filter(fighter__in=fighters)
    hooks = _with_ties(known) if member.is_gm else list(known)

    def since(id: UUID, *kinds: str) -> SessionsSince:
        """Of the fighter or the hook with this id."""
        rows = (row for row in came_up if id in (row["fighter"], row["hook"]) and row["kind"] in kinds)
        last = max((row["last"] for row in rows), default=None)
        return SessionsSince(None if last is None else max(0, now - last))

    def thread(hook: Hook, fighter: Fighter) -> HookThread:
        hook.fighter = fighter
        npcs: list[Model] = [*getattr(hook, "majors", ()), *getattr(hook, "minors", ())]
        last = since(hook.pk, Beat.Kind.COMPLICATION, Beat.Kind.AID)
        aid_left = story.aid_left(spent.get(hook.pk, 0), rulebook)
        return HookThread(hook, last, aid_left, npcs, has_subjects=getattr(hook, "subjects__count", 0) > 0)

    return [
        Threads(
            fighter=fighter,
            motivation=rulebook.motivations.get(fighter.build.motivation or ""),
            motivation_since=since(fighter.pk, Beat.Kind.COMPEL),
            spotlight=since(fighter.pk, Beat.Kind.COMPEL, Beat.Kind.COMPLICATION),
            hooks=[thread(hook, fighter) for hook in hooks if hook.fighter_id == fighter.pk],
            plans=[plan for plan in plans if plan.fighter_id == fighter.pk],
        )
        for fighter in fighters
    ]


def awaiting_spotlight(everyone: Sequence[Threads]) -> list[Threads]:
    """Those who have not had the spotlight this session, the longest wait first."""
    waiting = (each for each in everyone if each.spotlight.sessions != 0)
    return sorted(waiting, key=lambda each: -(each.spotlight.sessions or float("inf")))
