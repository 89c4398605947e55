"""Bringing fighters and objects into a fight."""

from collections.abc import Iterable, Mapping

from campaigns.rulebook import MoveEffect

from . import floor
from .actions import Refused
from .bout import Bout
from .frozen import replace
from .hexes import Hex
from .plugins import active_plugins
from .setup import MOST_FIGHTERS, MOST_OBJECTS, Entrant, Floor, Prop
from .state import Fighter, State

_FACE_OFF = 2  # hexes from the middle of the floor, for a fighter who is given no place


def enter(bout: Bout, entrant: Entrant) -> None:
    state, sheet = bout.state, entrant.sheet
    _claim_key(state, entrant.key)
    if len(state.fighters) >= MOST_FIGHTERS:
        raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters.")

    def pool(given: int | None, usual: int, most: int) -> int:
        return max(0, min(most, usual if given is None else given))

    owned = list(dict.fromkeys(move.id for move in sheet.moves.values() if move.id in sheet.weapons))
    hands = _first_weapon(entrant, owned) if entrant.hands is None else tuple(dict.fromkeys(entrant.hands))
    if unknown := [id for id in hands if id not in sheet.weapons]:
        raise Refused(f"There is no weapon “{unknown[0]}” in this campaign.")
    health, side = pool(entrant.health, sheet.health.total, sheet.health.total), entrant.side or entrant.key
    fighter = Fighter(
        key=entrant.key,
        name=entrant.name or sheet.name,
        side=side,
        health=health,
        ki=pool(entrant.ki, sheet.ki.total, sheet.ki.total),
        super=pool(entrant.super, state.rules.starting_super, sheet.super_limit.total),
        ap=entrant.ap,
        destiny=entrant.destiny,
        status="in" if health else "out",
        hands=hands,
        sheathed=tuple(id for id in owned if id not in hands),
        at=_place(state, entrant.at, side),
        hidden=entrant.hidden,
        health_shown=entrant.health_shown,
        orders=entrant.orders,
        modules={plugin.id: plugin.first_own(state, entrant) for plugin in active_plugins(state)},
    )
    bout.put(fighter)


def _first_weapon(entrant: Entrant, owned: list[str]) -> tuple[str, ...]:
    """They start with a weapon ready, unless it is one that they would rather draw and cut with."""
    drawn = {
        hit.weapon for move in entrant.sheet.moves.values() for hit in move.hits if hit.effect(MoveEffect.DRAWS_WEAPON)
    }
    return tuple(id for id in owned[:1] if id not in drawn)


def _claim_key(state: State, key: str) -> None:
    if key in state.fighters or state.prop(key):
        raise Refused(f"“{key}” is already in this fight.")


def require_free(state: State, hex: Hex, but_for: str | None = None) -> Hex:
    if not state.floor:
        raise Refused("This fight has no map.")
    if not floor.is_free(state, hex, but_for):
        raise Refused(f"The hex {hex[0]}, {hex[1]} is {'taken' if state.floor.has(hex) else 'off the map'}.")
    return hex


def _place(state: State, at: Hex | None, side: str) -> Hex | None:
    if not state.floor:
        return None
    if at:
        return require_free(state, at)
    first_side = next((fighter.side for fighter in state.fighters.values()), side)
    column = state.floor.width // 2 + (-_FACE_OFF if side == first_side else _FACE_OFF - 1)
    return _free_near(state, (column, state.floor.height // 2))


def _free_near(state: State, at: Hex) -> Hex:
    if hex := floor.nearest_free(state, at):
        return hex
    raise Refused("There is no room left on the map.")


def add_object(bout: Bout, prop: Prop) -> None:
    state = bout.state
    _claim_key(state, prop.key)
    if len(state.objects) >= MOST_OBJECTS:
        raise Refused(f"A fight holds at most {MOST_OBJECTS} objects.")
    if prop.at:
        require_free(state, prop.at)
    elif state.floor:
        raise Refused(f"The {prop.name.lower()} needs a place on the map.")
    bout.update(objects=(*state.objects, prop))


def enter_map(bout: Bout, map: Floor, objects: Iterable[Prop], places: Mapping[str, Hex]) -> None:
    """Put a fight that had no map on one. Someone who is held goes beside their holder, whatever place they have."""
    lying_about, middle = bout.state.objects, (map.width // 2, map.height // 2)
    bout.update(floor=map, objects=())
    for prop in objects:
        add_object(bout, prop)
    fighters = bout.state.fighters.values()
    for me in sorted(fighters, key=lambda each: each.key not in places):
        bout.set(me.key, at=_place(bout.state, places.get(me.key), me.side))
    for me in fighters:
        if me.hold and (holder_at := bout[me.key].at):
            bout.set(me.hold.on, at=floor.nearest_free(bout.state, holder_at, me.hold.on))
    for prop in lying_about:
        add_object(bout, replace(prop, at=_free_near(bout.state, (middle[0], 0))))  # out of everyone's way
    bout.update(dropped=tuple(replace(each, at=_free_near(bout.state, middle)) for each in bout.state.dropped))
