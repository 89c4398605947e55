"""The checks that helping and improvising share: an attribute and a trait against a target number."""

from campaigns.rulebook import Part, Sum
from combat.engine import Action, Choice, Cost, Fighter, Roll, State, costs
from combat.engine.bout import Bout
from combat.engine.conditions import let_go, reveal

from .degrees import Degree, degree


def action_value(state: State, me: Fighter, attribute: str, trait: str) -> Sum:
    sheet = state.sheet(me.key)
    av = Sum.of(Part.named(attribute.title(), state.entrant(me.key).rank(attribute)))
    return av.plus(next((line.name for line in sheet.traits if line.id == trait), ""), sheet.bonus(trait))


def offered(choice: Choice, state: State, me: Fighter, av: Sum, *, what: str) -> Choice:
    """Make the choice a check. `what` is the prefix of the numbers that give its AP and its target number."""
    choice.av, choice.needs = av, state.rules[f"{what}-tn"]
    choice.unless(me.barred("act"))
    return costs.add_roll(costs.charge(choice, state, me, Cost(ap=state.rules[f"{what}-ap"])), state, me)


def made(bout: Bout, action: Action, choice: Choice) -> tuple[Roll, Degree]:
    """Pay for the check and roll it."""
    assert choice.av
    reveal(bout, action.by)
    let_go(bout, action.by)
    costs.pay(bout, action.by, choice)
    roll = bout.roll(action.by, action.do, choice.av, action.dig)
    return roll, degree(bout.rules, roll.total - choice.needs)
