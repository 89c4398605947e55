"""The GM changes the floor: the plan's before the fight, and by logged steps during it."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple
from uuid import UUID

from django.db import transaction

from campaigns.errors import Refused
from campaigns.idempotency import first_time
from campaigns.rulebook import Rulebook
from combat import engine
from combat.engine import gm_actions
from combat.floor.layout import WEAPON, Layout, PlacedObject
from combat.models import Encounter
from combat.services.locked import LockedFight, reraising_refusals
from thrash_site.accounts.models import User


@dataclass(frozen=True)
class FloorChange:
    tool: Literal["move", "wall", "object", "weapon", "erase"]
    what: str = ""  # the key of what is moved or erased, or the catalogue's id of what is added
    at: engine.Hex | None = None


@transaction.atomic
def arrange(*, encounter: Encounter, change: FloorChange, by: User | None, key: UUID | None = None) -> Encounter:
    """The same key again does nothing."""
    rulebook, fight = encounter.campaign.rulebook, LockedFight(encounter, by=by)
    encounter = fight.encounter
    if key is not None and not first_time(key):
        return encounter
    if change.tool == "object" and change.what not in rulebook.objects:
        raise Refused("This campaign has no such object.")
    if not change.at and change.tool == "object" and encounter.has_map:
        raise Refused("Pick a hex on the map.")
    if encounter.is_prepared:
        with reraising_refusals():
            encounter.stored_floor = _planned(fight, change).to_json()
        encounter.save(update_fields=["stored_floor"])
    else:
        fight.apply(_direction(fight.state, change, rulebook))
    return encounter


class _Starter(NamedTuple):
    key: str
    side: int
    hidden: bool


@transaction.atomic
def add_map(*, encounter: Encounter, stage: str, by: User | None, key: UUID | None = None) -> Encounter:
    """Put a fight that began without a map on a stage, with each side in its usual place. It is one step to undo."""
    rulebook, fight = encounter.campaign.rulebook, LockedFight(encounter, by=by)
    if fight.has_counted(key):
        return fight.encounter
    state, layout = fight.state, Layout.of(stage)
    assert layout.floor
    objects: list[engine.Prop] = []
    for thing in layout.things:
        if thing.kind in rulebook.objects:
            taken = [prop.key for prop in (*state.objects, *objects)]
            objects.append(PlacedObject.new(thing.kind, thing.at, beside=taken).prop(rulebook))
    sides = list(dict.fromkeys(each.side for each in sorted(state.fighters.values(), key=lambda each: each.hidden)))
    places = layout.lineup(
        [_Starter(each.key, sides.index(each.side), each.hidden) for each in state.fighters.values()]
    )
    action = gm_actions.AddMap(map=replace(layout.floor, stage=stage), objects=tuple(objects), places=places)
    fight.apply(action, key=key)
    return fight.encounter


def _planned(fight: LockedFight, change: FloorChange) -> Layout:
    layout = fight.encounter.layout
    match change:
        case FloorChange("move", key, at) if at:
            return layout.with_moved(key, at, fight.seats)
        case FloorChange("wall", _, at) if at:
            return layout.with_wall(at, fight.seats)
        case FloorChange("object", kind, at):
            return layout.with_object(kind, at, fight.seats)
        case FloorChange("erase", key, at):
            return layout.without(key, at)
    raise Refused("That cannot be done before the fight.")


def _direction(state: engine.State, change: FloorChange, rulebook: Rulebook) -> engine.GmAction:
    match change:
        case FloorChange("move", key, at) if at and (key in state.fighters or state.prop(key)):
            return gm_actions.Place(on=key, at=at)
        case FloorChange("wall", _, at) if at:
            return gm_actions.SetWall(at=at)
        case FloorChange("object", kind, at):
            thing = PlacedObject.new(kind, at, beside=[prop.key for prop in state.objects])
            return gm_actions.AddObject(object=thing.prop(rulebook))
        case FloorChange("weapon", weapon, at):
            return gm_actions.DropWeapon(weapon=weapon, at=at)
        case FloorChange("erase", key, at):
            return _erasure(state, key, at)
    raise Refused("Only a fighter or an object on the map can be moved.")


def _erasure(state: engine.State, key: str, at: engine.Hex | None) -> engine.GmAction:
    if state.floor and at and at in state.floor.walls:
        return gm_actions.SetWall(at=at, wall=False)
    if state.prop(key):
        return gm_actions.Remove(on=key)
    for dropped in state.dropped:
        if dropped.at == at and (at or key == f"{WEAPON}{dropped.weapon}"):
            return gm_actions.DropWeapon(weapon=dropped.weapon, at=at, lying=False)
    raise Refused("There is no wall, object or weapon there.")
