"""What is applied once a move is over: weapon grip checks, knock-backs, knock-downs and the defender's step."""

from campaigns.rulebook import Part, Sum

from . import floor, kinds
from .blow import Blow
from .bout import Bout
from .conditions import break_holds, defer_fall, knock_down, land
from .hits import damage_object, deal, weighed
from .outcomes import continue_exchange
from .plugins import active_plugins
from .state import Contest, ContestCheck, Fall, State


def next_fall(state: State) -> Fall | None:
    assert state.exchange
    unfinished = {attack.by for attack in state.exchange.waiting}
    return next((fall for fall in state.exchange.falls if fall.by not in unfinished), None)


def ranks(state: State, key: str, *names: str) -> Sum:
    """The sum of these attributes or techniques."""
    return Sum.of(*(Part.named(name.title(), state.entrant(key).rank(name)) for name in names))


def advance(bout: Bout) -> None:
    """Take one step with the next `Fall`, or end the exchange if none is left."""
    state, fall = bout.state, next_fall(bout.state)
    if fall is None:
        _resume(bout)
    elif bout[fall.who].out:
        _finish(bout, fall)
    elif fall.grip and bout[fall.who].hands:
        defer_fall(bout, fall.who, fall.by, grip=0)
        check = ContestCheck(fall.who, ranks(state, fall.who, "strength", "melee"))
        bout.update(contest=Contest("grip", check, needs=fall.grip))
    elif fall.may_recover and fall.pushed_by is not None:
        defer_fall(bout, fall.who, fall.by, may_recover=False)
        check = ContestCheck(fall.who, ranks(state, fall.who, "agility", "acrobatics"))
        bout.update(contest=Contest("recover", check, needs=fall.pushed_by + 1))
    elif fall.pushed_by is not None:
        defer_fall(bout, fall.who, fall.by, pushed_by=None, down=fall.down or fall.push_floors, to=None)
        _knock_back(bout, fall)
    elif fall.down and not (fall.dives or bout[fall.who].prone or bout[fall.who].steady):
        bout.update_exchange(stage="breakfall", asking=fall.who)
    else:
        _come_to_rest(bout, fall)
        _finish(bout, fall)


def go_down(bout: Bout, *, stays_up: bool) -> None:
    """Settle the next fall's knock-down, once the fighter has taken or passed up a breakfall."""
    fall = next_fall(bout.state)
    assert fall
    if not stays_up and not bout[fall.who].out:
        knock_down(bout, fall.who)
        bout.afflict(fall.who, fall.by, "knock-down")
    _finish(bout, fall)


def _come_to_rest(bout: Bout, fall: Fall) -> None:
    me = bout[fall.who]
    if me.prone:
        return
    if fall.dives:
        knock_down(bout, me.key)
    elif fall.down:
        bout.emit(kinds.STAYS_UP.of({"who": me.key}))
    elif fall.to and fall.defense:
        ways = floor.reachable(bout.state, me, bout.state.kit(me.key).defense(fall.defense), stay=bool(me.hold))
        floor.walk(bout, me.key, ways.get(fall.to, ()))


def _finish(bout: Bout, fall: Fall) -> None:
    falls = tuple(other for other in bout.exchange.falls if (other.who, other.by) != (fall.who, fall.by))
    bout.update_exchange(falls=falls, stage="falls", asking=None)


def _knock_back(bout: Bout, fall: Fall) -> None:
    if not fall.hexes:
        return
    path, stop = floor.knock_back_path(bout.state, fall.who, fall.by, fall.hexes)
    break_holds(bout, fall.who)
    start = bout[fall.who].at
    hexes = len(path) if start else fall.hexes
    bout.emit(
        kinds.KNOCKED_BACK.of(
            {"who": fall.who, "hexes": hexes, "start": list(start or ()), "path": [list(hex) for hex in path]}
        ),
    )
    bout.afflict(fall.who, fall.by, "knock-back")
    if path:
        bout.set(fall.who, at=path[-1])
    if stop is None or stop in floor.bodies(bout.state):
        return
    damage = (fall.hexes - len(path)) * bout.rules["wall-damage"]
    prop = next((prop for prop in bout.state.objects if prop.at == stop), None)
    blow = weighed(bout.state, Blow("crash", fall.who, None, None, 0, 0, Sum(damage)))
    deal(bout, blow, into=prop.name if prop else "wall")
    if prop:
        damage_object(bout, prop.key, max(0, damage - prop.toughness), fall.who)


def _resume(bout: Bout) -> None:
    if waiting := bout.exchange.waiting:
        bout.update_exchange(waiting=waiting[1:])
        continue_exchange(bout, waiting[0])
        return
    bout.update(exchange=None)
    if bout.state.turn:
        land(bout, bout.state.turn)
    for plugin in active_plugins(bout.state):
        plugin.exchange_ends(bout)
