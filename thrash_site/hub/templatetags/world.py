"""The world on other pages: completion, backlinks, factions, and what hooks are about."""

from collections.abc import Sequence
from typing import Any

from django import template

from campaigns.models import GameSession, Member
from characters.models import Fighter, Hook
from characters.story.threads import HookThread, Threads
from combat.models import RosterNpc
from thrash_site.hub.journal.factions import clocks
from thrash_site.hub.journal.models import Faction, Note
from thrash_site.hub.journal.rendering import Renderer
from thrash_site.hub.journal.targets import Target, target_of
from thrash_site.hub.world.layout import clock_segments
from thrash_site.hub.world.prep import HookSubjects, hook_subjects
from thrash_site.hub.world.selectors import members_of, ties_context
from thrash_site.hub.world.ties import NOTE

register = template.Library()


@register.filter
def address(target: Target, member: Member) -> str:
    return target.url(member.campaign_id)


@register.filter
def segments(clock: Faction, radius: int) -> list[tuple[str, bool]]:
    """Each arc of the clock, and whether it is filled."""
    return [(path, place < clock.filled) for place, path in enumerate(clock_segments(clock.size, radius))]


@register.inclusion_tag("hub/world/completion.html")
def completion(member: Member) -> dict[str, Any]:
    return {"member": member}


@register.inclusion_tag("hub/world/ties.html")
def ties(row: Note | Fighter | RosterNpc | Hook | GameSession, member: Member) -> dict[str, Any]:
    return ties_context(member, target_of(row))


@register.inclusion_tag("hub/world/ties_later.html")
def ties_later(row: Fighter | Hook | GameSession, member: Member) -> dict[str, Any]:
    return {"member": member, "target": target_of(row)}


@register.inclusion_tag("hub/world/faction.html", takes_context=True)
def faction(context: template.Context, note: Note, member: Member) -> dict[str, Any]:
    clock = clocks(member).filter(note=note).exclude(goals="").first()
    renderer = Renderer(member, clock.goal_list if clock else ())
    return {
        "member": member,
        "note": note,
        "clock": clock,
        "goals": [renderer.html(goal, plain=True) for goal in clock.goal_list] if clock else [],
        "members": members_of(member, note),
        "csrf_token": context.get("csrf_token"),
    }


@register.simple_tag
def subjects_of(threads: Threads | Sequence[Threads], member: Member) -> HookSubjects | None:
    return hook_subjects([threads] if isinstance(threads, Threads) else threads) if member.is_gm else None


@register.filter
def of_hook(subjects: HookSubjects, hook: Hook) -> list[Target]:
    return subjects.notes.get(hook.pk, [])


@register.simple_tag
def pointed_at(hook: Hook, thread: HookThread | None) -> list[Target]:
    """For a GM."""
    npcs = [npc for npc in (thread.npcs if thread else ()) if isinstance(npc, Fighter | RosterNpc)]
    notes = () if thread and not thread.has_subjects else hook.subjects.only(*NOTE).order_by("title")
    return [*map(target_of, notes), *map(target_of, npcs)]
