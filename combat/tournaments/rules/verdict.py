"""A live fight's result, as a bracket needs it."""

from collections.abc import Sequence
from itertools import pairwise

from combat.engine import Event, State, kinds

from .plan import Corner, Fight

_BY_A_MOVE = (
    kinds.HIT,
    kinds.BLOCKED,
    kinds.DEFENDED,
    kinds.GRAZED,
    kinds.CRASH,
)  # events in which an attack takes Health
_OTHERWISE = (kinds.INTERCEPTED, kinds.GM_SETS)


def verdict(fight: Fight, keys: Sequence[str], states: Sequence[State], events: Sequence[Event]) -> Fight:
    """`keys` are the two corners' in the engine. `states` and `events` are all that stand, from first to last."""
    end = states[-1]
    blank = fight.model_copy(update={"winner": None, "by_super": False, "typed": False})
    if not end.over:
        return blank.model_copy(update={"state": "live"})
    winners = [key for key in keys if end.fighters[key].side == end.winner]
    is_draw = end.winner is None and all(end.fighters[key].out for key in keys)
    if len(winners) != 1 and not is_draw:
        return blank.model_copy(update={"state": "called-off"})
    corners = tuple(_corner(corner, key, states) for corner, key in zip(fight.corners, keys, strict=True))
    result: dict[str, object] = {"state": "over", "corners": corners}
    if winners:
        side = keys.index(winners[0])
        loser = keys[1 - side]
        by_super = not end.fighters[loser].health and _last_blow_was_super(winners[0], loser, events)
        result |= {"winner": fight.seeds[side], "by_super": by_super}
    return blank.model_copy(update=result)


def _corner(corner: Corner, key: str, states: Sequence[State]) -> Corner:
    """Damage counts even if it was healed later."""
    damage = sum(max(0, was - now) for was, now in pairwise(state.fighters[key].health for state in states))
    left, full = states[-1].fighters[key], states[-1].sheet(key).health.total
    facts = {"health": left.health, "ki": left.ki, "unhurt": not damage, "halved": 2 * damage >= full}
    return corner.model_copy(update=facts)


def _last_blow_was_super(winner: str, loser: str, events: Sequence[Event]) -> bool:
    in_super = by_super = False
    for event in events:
        striker = event.common.get("on" if event.kind == kinds.HIT else "who")
        if "is_super" in event.common and striker == winner:
            in_super = event.common["is_super"]
        if event.common.get("who") == loser and event.kind in (*_BY_A_MOVE, *_OTHERWISE):
            by_super = in_super and event.kind in _BY_A_MOVE
    return by_super
