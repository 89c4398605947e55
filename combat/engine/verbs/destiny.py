"""Second winds and duels."""

from combat.engine import costs, kinds, targets
from combat.engine.actions import Action
from combat.engine.bout import Bout
from combat.engine.choice import Amount, Choice, Cost, Target, Verb
from combat.engine.conditions import break_holds, heal, reveal
from combat.engine.state import Fighter, State


def _has_destiny(state: State, me: Fighter) -> tuple[None, ...]:
    return (None,) if me.destiny or not state.entrant(me.key).allotment else ()


def _winds(state: State, key: str, health: int) -> int:
    """How many second winds restore this much Health."""
    return -(-health // max(1, state.entrant(key).rank("stamina")))


def _offer_wind(state: State, me: Fighter, action: Action) -> Choice:
    each, lost = state.rules["second-wind-destiny"], state.sheet(me.key).health.total - me.health
    detail = f"Each restores {state.entrant(me.key).rank('stamina')} Health."
    choice = Choice(action, "Second wind", "destiny", detail=detail).unless(None if lost > 0 else "you are unhurt")
    choice.amount = Amount("Second winds", 1, max(1, min(me.destiny // each, _winds(state, me.key, lost))), 1)
    return costs.charge(choice, state, me, Cost(destiny=each * choice.amount.chosen(action)))


def _wind(bout: Bout, action: Action, choice: Choice) -> None:
    assert choice.amount
    bout.spend_destiny(action.by, choice.cost.destiny, choice.label)
    heal(bout, action.by, choice.amount.chosen(action))


def _levelling(state: State, me: Fighter, rival: Fighter) -> tuple[Fighter, int] | None:
    """Who needs second winds before the two can duel, and how many. None if no number would do."""
    weaker, stronger = sorted((me, rival), key=lambda fighter: fighter.health)
    needed = stronger.health - state.rules["duel-health-gap"]
    if needed > state.sheet(weaker.key).health.total:
        return None
    return weaker, _winds(state, weaker.key, max(0, needed - weaker.health))


def _duel_price(state: State, winds: int) -> int:
    return state.rules["duel-destiny"] + winds * state.rules["second-wind-destiny"]


def _challenge(state: State, me: Fighter, rival: Fighter) -> Target:
    reason = targets.off_limits(me, rival)
    if rival.health_shown != "exact":
        reason = f"the GM must show {rival.name}'s Health first"
    elif (levelling := _levelling(state, me, rival)) is None:
        reason = f"your Health cannot come within {state.rules['duel-health-gap']} of {rival.name}'s"
    else:
        reason = reason or costs.shortfall(state, me, Cost(destiny=_duel_price(state, levelling[1])))
    return Target(rival.key, rival.name, reason)


def _offer_duel(state: State, me: Fighter, action: Action) -> Choice:
    choice = Choice(action, "Duel", "destiny", detail="Nobody else may act on either of you.", minor=True)
    choice.unless("you are already in a duel" if me.duel else None)
    targets.aim(choice, me, tuple(_challenge(state, me, foe) for foe in targets.foes(state, me)))
    levelling = _levelling(state, me, state.fighters[choice.target]) if choice.target else None
    choice.cost = Cost(destiny=_duel_price(state, levelling[1] if levelling else 0))
    if levelling and levelling[1]:
        choice.notes = (f"pays for second winds for {levelling[0].name}: {levelling[1]}",)
    return choice


def _duel(bout: Bout, action: Action, choice: Choice) -> None:
    key, rival = action.by, choice.target
    assert rival
    levelling = _levelling(bout.state, bout[key], bout[rival])
    reveal(bout, key)
    costs.pay(bout, key, choice)
    if levelling and levelling[1]:
        heal(bout, levelling[0].key, levelling[1])
    for one, other in ((key, rival), (rival, key)):
        holder, hold = bout.state.holder_of(one), bout[one].hold
        if (holder and holder.key != other) or (hold and hold.on != other):
            break_holds(bout, one)
        bout.set(one, duel=other, target=other)
    bout.emit(kinds.DUEL.of({"who": key, "on": rival}))


SECOND_WIND = Verb(_offer_wind, _wind, _has_destiny)
DUEL = Verb(_offer_duel, _duel, _has_destiny)
