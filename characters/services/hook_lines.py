"""Keeps a story for every hook on a sheet, however it got there or left."""

from characters.models import Fighter, Hook
from characters.rules.story import HookLine, hook_lines, pair


def keep_hooks_in_step(fighter: Fighter) -> None:
    """Call it after changing the build of a locked fighter. A hook that leaves the sheet keeps its history."""
    if fighter.approved is None or fighter.is_npc:
        return
    lines = hook_lines(fighter.build, fighter.rulebook)
    told = list(fighter.hooks.awake(fighter.rulebook).filter(secret=False))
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
