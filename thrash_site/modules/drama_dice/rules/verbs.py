"""Charging a die with AP, and buying one with Ki."""

from combat.engine import Action, Amount, Choice, Cost, Fighter, State, costs
from combat.engine.bout import Bout
from combat.engine.choice import Verb
from combat.engine.conditions import let_go

from .dice import RECORDS, in_words


def _for_dice(choice: Choice, held: int, each: int) -> int:
    """Lets them take several at once, and gives the price."""
    if held // each > 1:
        choice.amount = Amount("Dice", 1, held // each, 1)
    return each * (choice.amount.chosen(choice.action) if choice.amount else 1)


def _may_charge(state: State, me: Fighter) -> tuple[None, ...]:
    return () if RECORDS.is_minion(state, me) else (None,)


def _offer_charge(state: State, me: Fighter, action: Action) -> Choice:
    choice = Choice(action, "Charge", "other", detail="Gain a Drama Die.").unless(me.barred("act"))
    choice.unless("you are in the air" if me.jump else None)
    return costs.charge(choice, state, me, Cost(ap=_for_dice(choice, me.ap, state.rules["drama-charge-ap"])))


def _charge(bout: Bout, action: Action, choice: Choice) -> None:
    let_go(bout, action.by)
    _take(bout, action, choice, "charges up")


def _may_buy(state: State, me: Fighter) -> tuple[None, ...]:
    """Not while a move waits behind a Super Finesse check, counting on that Ki."""
    waits = state.contest and state.contest.then
    return (None,) if state.round and state.sheet(me.key).ki.total and not waits else ()


def _offer_buy(state: State, me: Fighter, action: Action) -> Choice:
    choice = Choice(action, "Buy a Drama Die", "other", minor=True)
    return costs.charge(choice, state, me, Cost(ki=_for_dice(choice, me.ki, state.rules["drama-die-price"])))


def _buy(bout: Bout, action: Action, choice: Choice) -> None:
    _take(bout, action, choice, "turns Ki into")


def _take(bout: Bout, action: Action, choice: Choice, how: str) -> None:
    count = choice.amount.chosen(action) if choice.amount else 1
    costs.pay(bout, action.by, choice)
    text = f"{bout[action.by].name} {how} {in_words(count)}, and has {RECORDS.gain(bout, action.by, count)}."
    RECORDS.say(bout, action.do, action.by, text, cost=str(choice.cost))


CHARGE = Verb(_offer_charge, _charge, _may_charge)
BUY = Verb(_offer_buy, _buy, _may_buy)
