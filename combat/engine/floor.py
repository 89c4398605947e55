"""Movement and reach on the map. Without a map, everybody is in reach of everything."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice, product

from campaigns.rulebook import MoveEffect
from characters.rules import Move

from . import kinds
from .bout import Bout
from .hexes import Hex, Path, distance, neighbours, ray
from .plugins import active_plugins
from .setup import Floor
from .state import Fighter, State

_NOTHING: frozenset[Hex] = frozenset()


def place_of(state: State, key: str) -> Hex | None:
    party = state.fighters.get(key) or state.prop(key)
    return party.at if party else None


def bodies(state: State, but_for: str | None = None) -> frozenset[Hex]:
    """The hexes that fighters stand on. Hidden ones are left out, or a path would give them away."""
    return frozenset(f.at for f in state.fighters.values() if f.at and f.key != but_for and not (f.out or f.hidden))


def props(state: State) -> frozenset[Hex]:
    """The hexes that objects stand on."""
    return frozenset(prop.at for prop in state.objects if prop.at)


def is_free(state: State, hex: Hex, but_for: str | None = None) -> bool:
    floor = state.floor
    return bool(floor and floor.has(hex) and hex not in floor.walls | props(state) | bodies(state, but_for))


def nearest_free(state: State, hex: Hex, but_for: str | None = None) -> Hex | None:
    assert state.floor
    taken = state.floor.walls | props(state) | bodies(state, but_for)
    every = ((column, row) for column in range(state.floor.width) for row in range(state.floor.height))
    return min((h for h in every if h not in taken), key=lambda h: distance(h, hex), default=None)


def why_cannot_move(state: State, me: Fighter) -> str | None:
    """Why they cannot move."""
    if me.prone:
        return "you are prone"
    if state.holder_of(me.key):
        return "you are held"
    return me.barred("move")


def hampered_by_prone(state: State, me: Fighter) -> bool:
    """Whether being prone hampers their attacks and defences."""
    return me.prone and not any(plugin.fights_prone(state, me) for plugin in active_plugins(state))


def pace(state: State, me: Fighter, move: Move) -> int:
    hexes = move.move.total if move.move else 0
    for plugin in active_plugins(state):
        hexes = plugin.pace(state, me, move, hexes)
    return hexes


def reachable(state: State, me: Fighter, move: Move, *, stay: bool = False) -> Mapping[Hex, Path]:
    """Every hex on which the move could end, nearest first, with the way there."""
    if not state.floor or not me.at:
        return {}
    if stay or not move.move or why_cannot_move(state, me):
        return {me.at: ()}
    walls, things, people = state.floor.walls, props(state), bodies(state, me.key)
    if move.effect(MoveEffect.IGNORES_OBSTACLES):
        solid = _NOTHING
    elif move.effect(MoveEffect.JUMP):
        solid = walls
    elif move.effect(MoveEffect.PASSES_THROUGH):
        solid = walls | things
    else:
        solid = walls | things | people
    return _spread(state.floor, me.at, pace(state, me, move), solid, walls | things | people)


@lru_cache(maxsize=256)
def _spread(floor: Floor, start: Hex, steps: int, solid: frozenset[Hex], taken: frozenset[Hex]) -> dict[Hex, Path]:
    paths: dict[Hex, Path] = {start: ()}
    edge = [start]
    while edge and len(paths[edge[0]]) < steps:
        behind, edge = edge, []
        for hex in behind:
            for step in neighbours(hex):
                if step not in paths and step not in solid and floor.has(step):
                    paths[step] = (*paths[hex], step)
                    edge.append(step)
    return {hex: path for hex, path in paths.items() if hex == start or hex not in taken}


def in_reach(floor: Floor, start: Hex, goal: Hex, reach: int) -> bool:
    """Near enough, with no wall between."""
    gap = distance(start, goal)
    return gap <= reach and (gap < 2 or not floor.walls or floor.walls.isdisjoint(islice(ray(start, goal), gap - 1)))


def approaches(state: State, me: Fighter, hit: Move, target: str) -> Mapping[Hex, Path] | None:
    """The hexes from which the hit could be made, nearest first. None means that there is no map."""
    goal = state.floor and place_of(state, target)
    if not state.floor or not goal:
        return None
    reach = max(hit.reach, hit.effect(MoveEffect.AREA))
    hexes = reachable(state, me, hit, stay=bool(me.hold and me.hold.on == target))
    near = _within(state.floor, goal, reach)
    return {hex: path for hex, path in hexes.items() if hex in near}


def out_of_reach(state: State, me: Fighter, hit: Move, target: str, name: str) -> str:
    """Why `approaches` found no way."""
    goal = place_of(state, target)
    assert me.at
    assert goal
    steps = 0 if why_cannot_move(state, me) else pace(state, me, hit)
    gap, most = distance(me.at, goal), steps + max(hit.reach, hit.effect(MoveEffect.AREA))
    why = f"{gap} hexes away, and it covers {most}" if gap > most else "the way is blocked"
    return f"{name} is out of reach ({why})"


@lru_cache(maxsize=256)
def _within(floor: Floor, goal: Hex, reach: int) -> frozenset[Hex]:
    columns = range(max(0, goal[0] - reach), min(floor.width, goal[0] + reach + 1))
    rows = range(max(0, goal[1] - reach), min(floor.height, goal[1] + reach + 1))
    return frozenset(hex for hex in product(columns, rows) if in_reach(floor, hex, goal, reach))


def toward(hexes: Mapping[Hex, Path], goal: Hex | None) -> Path:
    """The path to whichever of these hexes is nearest the goal."""
    return hexes[min(hexes, key=lambda hex: distance(hex, goal))] if hexes and goal else ()


def walk(bout: Bout, key: str, path: Path) -> None:
    if path:
        bout.emit(kinds.MOVES.of({"who": key, "start": list(bout[key].at or ()), "path": [list(hex) for hex in path]}))
        bout.set(key, at=path[-1])


def knock_back_path(state: State, key: str, away_from: str, hexes: int) -> tuple[Path, Hex | None]:
    """The line along which a knock-back carries someone, and the hex that stops them short, if any."""
    start, source = place_of(state, key), place_of(state, away_from)
    if not start or not source:
        return (), None
    path: list[Hex] = []
    gap = distance(source, start)
    for hex in islice(ray(source, start), gap, gap + hexes):
        if not is_free(state, hex, key):
            return tuple(path), hex
        path.append(hex)
    return tuple(path), None
