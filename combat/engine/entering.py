"""Bringing fighters and objects into a fight."""

from campaigns.rulebook import MoveEffect

from . import floor
from .actions import Refused
from .bout import Bout
from .hexes import Hex
from .plugins import active_plugins
from .setup import MOST_FIGHTERS, MOST_OBJECTS, Entrant, Prop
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
        at=_place(state, entrant, side),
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


def _place(state: State, entrant: Entrant, side: str) -> Hex | None:
    if not state.floor:
        return None
    if entrant.at:
        return require_free(state, entrant.at)
    first_side = next((fighter.side for fighter in state.fighters.values()), side)
    column = state.floor.width // 2 + (-_FACE_OFF if side == first_side else _FACE_OFF - 1)
    if hex := floor.nearest_free(state, (column, state.floor.height // 2)):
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
