"""Where to go on the map."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from combat.engine import floor
from combat.engine.hexes import Hex, distance, neighbours
from combat.engine.setup import Floor
from combat.engine.state import Fighter, State

from .decision import Decision
from .planning import Planner

FAR = 9999


def gap(me: Fighter, foe: Fighter) -> int:
    """The distance between two fighters, or 0 without a map."""
    return distance(me.at, foe.at) if me.at and foe.at else 0


def walk_to(state: State, foe: Fighter, start: Hex) -> Mapping[Hex, int]:
    """How many steps each hex is from the foe: round objects if there is such a way, or else through them."""
    assert state.floor
    assert foe.at
    steps = _steps(state.floor, foe.at, floor.props(state))
    return steps if start in steps else _steps(state.floor, foe.at, frozenset())


@lru_cache(maxsize=256)
def _steps(ground: Floor, goal: Hex, things: frozenset[Hex]) -> dict[Hex, int]:
    steps, edge = {goal: 0}, [goal]
    for hex in edge:
        for step in neighbours(hex):
            if step not in steps and ground.has(step) and step not in ground.walls and step not in things:
                steps[step] = steps[hex] + 1
                edge.append(step)
    return steps


def keeps_away(decision: Decision, plan: Planner) -> int:
    """The distance at which the fighter would like to fight, or 0 for as close as can be."""
    wish, favourite = decision.temper.distance, plan.favourite
    if wish == "close" or not decision.skill.plans or not (wish or (favourite and favourite.ranged)):
        return 0
    shots = (
        play.span for play in plan.plays if play.ranged and play.plain and play.ki <= decision.me.ki and not play.super
    )
    span = max(shots, default=0)
    return span if wish or span > plan.their_span else 0


def best_hex(decision: Decision, foe: Fighter, hexes: Iterable[Hex], away: int) -> Hex | None:
    """As far as can be while the foe is still in range, or else as near. The first of equals is the shortest way."""
    ground, goal, start = decision.state.floor, foe.at, decision.me.at
    if not (ground and goal and start):
        return None
    steps = walk_to(decision.state, foe, start)

    def rank(hex: Hex) -> int:
        return -distance(hex, goal) if away and floor.in_reach(ground, hex, goal, away) else steps.get(hex, FAR)

    return min(hexes, key=rank, default=None)


def steps_gained(decision: Decision, foe: Fighter, hex: Hex) -> int:
    assert decision.me.at
    steps = walk_to(decision.state, foe, decision.me.at)
    return steps.get(decision.me.at, FAR) - steps.get(hex, FAR) if hex in steps else 0
