"""Whom a fighter may act on."""

from collections.abc import Iterator

from campaigns.rulebook import MoveEffect
from characters.rules import Move

from . import floor
from .choice import Choice, Target
from .state import Fighter, State


def foes(state: State, me: Fighter) -> Iterator[Fighter]:
    for other in state.fighters.values():
        if other.side != me.side and other.status == "in" and not other.hidden:
            yield other


def off_limits(me: Fighter, other: Fighter) -> str | None:
    """Why a duel keeps this fighter from acting on the other, or None."""
    if me.duel and me.duel != other.key:
        return "you are in a duel with someone else"
    if other.duel and other.duel != me.key:
        return f"{other.name} is in a duel"
    return None


def within_reach(state: State, me: Fighter, hit: Move, key: str, name: str, reason: str | None = None) -> Target:
    is_object = key not in state.fighters
    ways = None if reason else floor.approaches(state, me, hit, key)
    if ways is None:
        return Target(key, name, reason, (), is_object)
    reason = None if ways else floor.out_of_reach(state, me, hit, key, name)
    return Target(key, name, reason, next(iter(ways.values()), ()), is_object)


def attack_targets(state: State, me: Fighter, hit: Move) -> tuple[Target, ...]:
    def barred(key: str) -> str | None:
        return "you jumped at someone else" if me.pursuing and me.pursuing != key else None

    found = [within_reach(state, me, hit, f.key, f.name, off_limits(me, f) or barred(f.key)) for f in foes(state, me)]
    found += [within_reach(state, me, hit, prop.key, prop.name, barred(prop.key)) for prop in state.objects]
    return tuple(found)


def aim(choice: Choice, me: Fighter, targets: tuple[Target, ...]) -> Choice:
    """Gives a choice its targets. The default is the last one if it can be had, or else the nearest foe."""
    choice.targets = targets
    valid = [target for target in targets if not target.reason]
    if not valid:
        return choice.unless(targets[0].reason if targets else "there is nobody to use it on")
    wanted = [t for t in valid if t.key == choice.action.on] or [t for t in valid if t.key == me.target]
    candidates = wanted or [target for target in valid if not target.is_object]
    if candidates:
        choice.target = min(candidates, key=lambda target: len(target.path)).key
    return choice


def caught_in_area(state: State, me: Fighter, hit: Move, aimed_at: str) -> tuple[str, ...]:
    """Who else an area attack reaches: on a map everyone and everything near enough, and without one every foe."""
    radius = hit.effect(MoveEffect.AREA)
    if not radius:
        return ()
    if not state.floor or not me.at:
        return tuple(f.key for f in foes(state, me) if f.key != aimed_at and not off_limits(me, f))
    people = [(f.key, f.at) for f in state.standing() if f.key != me.key and not f.hidden and not off_limits(me, f)]
    near = (*people, *((prop.key, prop.at) for prop in state.objects))
    return tuple(key for key, at in near if key != aimed_at and at and floor.in_reach(state.floor, me.at, at, radius))
