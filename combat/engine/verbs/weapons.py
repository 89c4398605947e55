"""Readying, sheathing and picking up weapons."""

from campaigns.rulebook import MoveEffect
from characters.rules import Move
from combat.engine import costs, kinds
from combat.engine.actions import Action
from combat.engine.bout import Bout
from combat.engine.choice import Choice, Cost, Verb
from combat.engine.conditions import let_go
from combat.engine.hexes import distance
from combat.engine.state import Dropped, Fighter, State

HANDS = 2


def _name(state: State, me: Fighter, weapon: str) -> str:
    line = state.sheet(me.key).weapons.get(weapon)
    return line.name.lower() if line else weapon


def _hands_full(me: Fighter) -> str | None:
    return "your hands are full" if len(me.hands) >= HANDS else None


def _without(weapons: tuple[str, ...], weapon: str) -> tuple[str, ...]:
    return tuple(other for other in weapons if other != weapon)


def lacks_weapon(state: State, me: Fighter, move: Move) -> str | None:
    if not move.weapon:
        return None
    drawn = None
    for hit in move.hits:
        if not hit.weapon or hit.weapon == drawn:
            continue
        if hit.effect(MoveEffect.DRAWS_WEAPON):
            if hit.weapon not in me.sheathed:
                return f"needs your {_name(state, me, hit.weapon)} sheathed"
            if full := _hands_full(me):
                return full
            drawn = hit.weapon
        elif hit.weapon not in me.hands:
            return f"needs your {_name(state, me, hit.weapon)} in hand"
    return None


def draw_for(bout: Bout, key: str, move: Move) -> None:
    for hit in move.hits if move.weapon else ():
        me = bout[key]
        if hit.effect(MoveEffect.DRAWS_WEAPON) and hit.weapon in me.sheathed and not _hands_full(me):
            bout.set(key, hands=(hit.weapon, *me.hands), sheathed=_without(me.sheathed, hit.weapon))


def _handling(state: State, me: Fighter, action: Action, verb: str, ap: int) -> Choice:
    choice = Choice(action, f"{verb} {_name(state, me, action.use or '')}", "other").unless(me.barred("act"))
    choice.unless("you are in the air" if me.jump else "you are held" if state.holder_of(me.key) else None)
    return costs.charge(choice, state, me, Cost(ap))


def _handle(bout: Bout, action: Action, choice: Choice) -> None:
    me, weapon = bout[action.by], action.use or ""
    let_go(bout, me.key)
    costs.pay(bout, me.key, choice)
    if action.do == "sheathe":
        bout.set(me.key, hands=_without(me.hands, weapon), sheathed=(*me.sheathed, weapon))
    else:
        bout.set(me.key, hands=(*me.hands, weapon), sheathed=_without(me.sheathed, weapon))
    if action.do == "pick-up":
        dropped = list(bout.state.dropped)
        dropped.remove(_nearest(bout.state, me, weapon))
        bout.update(dropped=tuple(dropped))
    bout.emit(
        kinds.WEAPON.of(
            {"who": me.key, "how": action.do, "weapon": _name(bout.state, me, weapon), "cost": str(choice.cost)}
        ),
    )


def _offer_ready(state: State, me: Fighter, action: Action) -> Choice:
    size = state.sheet(me.key).weapons[action.use or ""].size
    return _handling(state, me, action, "Ready", state.rules[f"ready-{size}-ap"]).unless(_hands_full(me))


def _offer_sheathe(state: State, me: Fighter, action: Action) -> Choice:
    return _handling(state, me, action, "Sheathe", state.rules["sheathe-ap"])


def _gap(me: Fighter, dropped: Dropped) -> int:
    return distance(me.at, dropped.at) if me.at and dropped.at else 0


def _nearest(state: State, me: Fighter, weapon: str) -> Dropped:
    return min((dropped for dropped in state.dropped if dropped.weapon == weapon), key=lambda d: _gap(me, d))


def _lying_about(state: State, me: Fighter) -> list[str]:
    known, carried = state.sheet(me.key).weapons, (*me.hands, *me.sheathed)
    return list(dict.fromkeys(d.weapon for d in state.dropped if d.weapon in known and d.weapon not in carried))


def _offer_pick_up(state: State, me: Fighter, action: Action) -> Choice:
    choice = _handling(state, me, action, "Pick up", state.rules["pick-up-ap"]).unless(_hands_full(me))
    return choice.unless("it is out of reach" if _gap(me, _nearest(state, me, action.use or "")) > 1 else None)


READY = Verb(_offer_ready, _handle, lambda state, me: me.sheathed)
SHEATHE = Verb(_offer_sheathe, _handle, lambda state, me: me.hands)
PICK_UP = Verb(_offer_pick_up, _handle, _lying_about)
