"""Losing and regaining Health, and going into and out of conditions."""

from typing import Unpack

from campaigns.rulebook import FighterEffect

from . import floor, kinds
from .bout import Bout
from .changes import FallChanges
from .frozen import replace
from .hiding import take_lowest_number
from .state import Dropped, Fall, Status


def hurt(bout: Bout, key: str, amount: int, kind: kinds.UntypedKind, by: str | None = None, **data: object) -> None:
    """Take Health and add the event. With `by`, the damage is an attack's and may earn the victim Super."""
    bout.set(key, health=max(0, bout[key].health - amount))
    bout.tell_health(kind, key, by, damage=amount, **data)
    if amount > 0:
        let_go(bout, key)
        if by:
            bout.gain_super(key, bout.state.effect(key, FighterEffect.SUPER_ON_DAMAGE), "taking damage")
    if not bout[key].health:
        drop_out(bout, key, "out")


def heal(bout: Bout, key: str, winds: int) -> None:
    """Restore Health for this many second winds."""
    before = bout[key].health
    after = min(bout.state.sheet(key).health.total, before + winds * bout.state.entrant(key).rank("stamina"))
    bout.set(key, health=after)
    bout.emit_with_health(kinds.SECOND_WIND.of({"who": key, "amount": after - before}))


def let_go(bout: Bout, key: str) -> None:
    """Ends the hold that this fighter has on someone, if any."""
    if hold := bout[key].hold:
        bout.set(key, hold=None)
        bout.emit(kinds.HOLD_ENDS.of({"who": key, "on": hold.on}))


def break_holds(bout: Bout, key: str) -> None:
    let_go(bout, key)
    if holder := bout.state.holder_of(key):
        let_go(bout, holder.key)


def end_duel(bout: Bout, key: str) -> None:
    if rival := bout[key].duel:
        bout.set(key, duel=None)
        bout.set(rival, duel=None)


def land(bout: Bout, key: str) -> None:
    if bout[key].jump:
        bout.set(key, jump=None, pursuing=None)


def knock_down(bout: Bout, key: str) -> None:
    land(bout, key)
    bout.set(key, prone=True)
    bout.emit(kinds.KNOCKED_DOWN.of({"who": key}))


def drop_weapon(bout: Bout, key: str) -> None:
    me = bout[key]
    if me.hands:
        bout.set(key, hands=me.hands[1:])
        bout.update(dropped=(*bout.state.dropped, Dropped(me.hands[0], me.at)))
        bout.emit(kinds.DISARMED.of({"who": key, "weapon": bout.state.sheet(key).weapons[me.hands[0]].name}))


def drop_out(bout: Bout, key: str, status: Status) -> None:
    if bout[key].out:
        return
    break_holds(bout, key)
    end_duel(bout, key)
    land(bout, key)
    bout.set(key, status=status, guard=None)
    state = bout.state
    bout.update(
        turn=None if state.turn == key else state.turn,
        to_act=tuple(other for other in state.to_act if other != key),
        due=tuple(other for other in state.due if other != key),
    )
    bout.emit(kinds.DROPS_OUT.of({"who": key, "status": status}))


def make_room(bout: Bout, key: str) -> None:
    """Move a fighter who comes back or into view to the nearest free hex, if theirs has been taken."""
    at = bout[key].at
    if at and not floor.is_free(bout.state, at, key):
        bout.set(key, at=floor.nearest_free(bout.state, at, key) or at)


def reveal(bout: Bout, key: str) -> None:
    """Bring a hidden fighter into view."""
    if bout[key].hidden:
        take_lowest_number(bout, key)
        make_room(bout, key)
        bout.set(key, hidden=False)
        bout.emit(kinds.APPEARS.of({"who": key}))


def fall_of(bout: Bout, who: str, by: str) -> Fall:
    """What is so far waiting to happen to `who` when the move of `by` is over."""
    return next((fall for fall in bout.exchange.falls if (fall.who, fall.by) == (who, by)), Fall(who, by))


def defer_fall(bout: Bout, who: str, by: str, **changes: Unpack[FallChanges]) -> None:
    """Notes something that happens to `who` once the move that `by` is making is over."""
    old = fall_of(bout, who, by)
    falls = bout.exchange.falls if old in bout.exchange.falls else (*bout.exchange.falls, old)
    bout.update_exchange(falls=tuple(replace(old, **changes) if fall == old else fall for fall in falls))
