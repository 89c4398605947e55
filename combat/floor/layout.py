"""A prepared fight's own floor: a copy of a stage, or no map at all, with the GM's changes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count, product
from typing import Any, Literal, Protocol, Self

from campaigns.rulebook import Rulebook
from combat.engine import Floor, Hex, Prop, Refused
from combat.engine.hexes import distance
from combat.engine.setup import MOST_OBJECTS

from .stages import Look, StageData, stages

GONE = "That is no longer on the floor."
WEAPON = "weapon:"  # the prefix of a loose weapon's key, which tells it from an object's or a fighter's


class Starter(Protocol):
    """Someone who needs a starting hex."""

    @property
    def key(self) -> str: ...
    @property
    def side(self) -> int: ...
    @property
    def hidden(self) -> bool: ...


class PlacedObject(StageData):
    """One of the catalogue's objects. Its numbers are looked up when the fight begins, so house rules reach it."""

    kind: str
    number: int
    at: Hex | None = None

    @classmethod
    def new(cls, kind: str, at: Hex | None, *, beside: Collection[str]) -> Self:
        copies = (cls(kind=kind, number=number, at=at) for number in count(1))
        return next(thing for thing in copies if thing.key not in beside)

    @property
    def key(self) -> str:
        return f"{self.kind[:90]}.{self.number}"  # no fighter's key has a dot

    def prop(self, rulebook: Rulebook) -> Prop:
        entry = rulebook.objects[self.kind]
        name = entry.name if self.number == 1 else f"{entry.name[:90]} {self.number}"
        return Prop(self.key, name, entry.toughness, entry.health, self.at)


def kind_of(prop: Prop) -> str:
    return prop.key.rpartition(".")[0]


class Layout(StageData):
    format: Literal["thrash-floor/1"] = "thrash-floor/1"
    stage: str = ""  # empty for no map
    floor: Floor | None = None
    starts: tuple[tuple[Hex, ...], ...] = ()
    things: tuple[PlacedObject, ...] = ()
    places: Mapping[str, Hex] = {}  # the starting hexes that the GM chose, by fighter

    @classmethod
    def of(cls, stage_id: str) -> Self:
        if not stage_id:
            return cls()
        stage, things = stages()[stage_id], list[PlacedObject]()
        for kind, at in stage.objects:
            things.append(PlacedObject.new(kind, at, beside=[thing.key for thing in things]))
        return cls(stage=stage_id, floor=stage.floor, starts=stage.starts, things=tuple(things))

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | None) -> Self:
        return cls.model_validate(data or {})

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @property
    def name(self) -> str:
        return stage.name if (stage := stages().get(self.stage)) else "The floor"

    @property
    def look(self) -> Look:
        return stage.look if (stage := stages().get(self.stage)) else Look()

    def props(self, rulebook: Rulebook) -> tuple[Prop, ...]:
        return tuple(thing.prop(rulebook) for thing in self.things if thing.kind in rulebook.objects)

    def lineup(self, starters: Sequence[Starter]) -> dict[str, Hex]:
        """Where everyone starts. The hidden are placed last, so that nobody in view stands aside for them."""
        if not self.floor:
            return {}
        free, lineup = self._open_hexes(), dict[str, Hex]()
        in_view_first = sorted(starters, key=lambda each: (each.hidden, each.side))
        sides = list(dict.fromkeys(each.side for each in in_view_first))
        for each in sorted(in_view_first, key=lambda each: (each.hidden, each.key not in self.places)):
            usual = self.starts[sides.index(each.side) % len(self.starts)]
            wishes = (self.places[each.key],) if each.key in self.places else usual
            if free:  # if not, the engine refuses to begin, and says why
                lineup[each.key] = _best(free, wishes)
                free.remove(lineup[each.key])
        return lineup

    def with_wall(self, at: Hex, starters: Sequence[Starter]) -> Self:
        self._require_free(at, starters)
        assert self.floor
        return self._with_walls(self.floor.walls | {at})

    def with_object(self, kind: str, at: Hex | None, starters: Sequence[Starter]) -> Self:
        if len(self.things) >= MOST_OBJECTS:
            raise Refused(f"A fight holds at most {MOST_OBJECTS} objects.")
        if at:
            self._require_free(at, starters)
        thing = PlacedObject.new(kind, at, beside=[thing.key for thing in self.things])
        return self._but(things=(*self.things, thing))

    def with_moved(self, key: str, to: Hex, starters: Sequence[Starter]) -> Self:
        self._require_free(to, starters)
        if any(each.key == key for each in starters):
            return self._but(places=self.lineup(starters) | {key: to})  # the others stay where the GM sees them
        if all(thing.key != key for thing in self.things):
            raise Refused(GONE)
        return self._but(things=tuple(t.model_copy(update={"at": to}) if t.key == key else t for t in self.things))

    def without(self, key: str, at: Hex | None) -> Self:
        """Takes away an object or a wall, or sends a fighter back to their side's usual place."""
        if self.floor and at in self.floor.walls:
            return self._with_walls(wall for wall in self.floor.walls if wall != at)
        things = tuple(thing for thing in self.things if thing.key != key)
        return self._but(things=things, places={who: hex for who, hex in self.places.items() if who != key})

    def rekeyed(self, keys: Mapping[str, str]) -> Self:
        """With the chosen places under these new keys. Whoever has no new key gives up their place."""
        return self._but(places={keys[old]: hex for old, hex in self.places.items() if old in keys})

    def _but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def _with_walls(self, walls: Iterable[Hex]) -> Self:
        assert self.floor
        return self._but(floor=Floor(self.floor.width, self.floor.height, frozenset(walls)))

    def _open_hexes(self) -> list[Hex]:
        assert self.floor
        taken = {*self.floor.walls, *(thing.at for thing in self.things)}
        return [at for at in product(range(self.floor.width), range(self.floor.height)) if at not in taken]

    def _require_free(self, at: Hex, starters: Sequence[Starter]) -> None:
        if not self.floor:
            raise Refused("This fight has no map.")
        if at not in self._open_hexes() or at in self.lineup(starters).values():
            raise Refused(f"The hex {at[0]}, {at[1]} is {'taken' if self.floor.has(at) else 'off the map'}.")


def _best(free: Sequence[Hex], wishes: Sequence[Hex]) -> Hex:
    return next((at for at in wishes if at in free), None) or min(free, key=lambda at: distance(at, wishes[0]))
