"""Keeping a fighter's `Hook` rows matched to the story hooks in their build."""

from characters.models import Fighter, Hook
from characters.rules.story import HookLine, hook_lines, pair


def sync_hooks(fighter: Fighter) -> None:
    """Call this, with the lock held, after changing a build. A hook that leaves the sheet keeps its history."""
    if fighter.approved is None or fighter.is_npc:
        return
    lines = hook_lines(fighter.build, fighter.rulebook)
    told = list(fighter.hooks.of_active_modules(fighter.rulebook).filter(secret=False))
    current = [hook for hook in told if hook.status != Hook.Status.DROPPED]
    former = [hook for hook in told if hook.status == Hook.Status.DROPPED]
    pairs = pair(lines, _lines(current), _lines(former))
    for place, line in enumerate(lines):
        if place not in pairs:
            fighter.hooks.create(kind=line.kind, name=fighter.rulebook.traits[line.kind].name, premise=line.premise)
            continue
        hook = [*current, *former][pairs[place]]
        if hook in former or hook.premise != line.premise:
            hook.premise, hook.status = line.premise, Hook.Status.OPEN if hook in former else hook.status
            hook.save(update_fields=["premise", "status"])
    if gone := [hook.pk for index, hook in enumerate(current) if index not in pairs.values()]:
        fighter.hooks.filter(pk__in=gone).update(status=Hook.Status.DROPPED)


def _lines(hooks: list[Hook]) -> list[HookLine]:
    return [HookLine(hook.kind, hook.premise) for hook in hooks]
