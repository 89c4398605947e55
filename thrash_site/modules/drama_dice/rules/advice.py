"""How a bot uses its dice. They come back every round and are gone at the end, so it spends freely."""

from collections.abc import Iterator
from dataclasses import replace

from combat.engine import Action, Choice, Fighter, State
from thrash_site.modules.advice import legal_choice

from .dice import ON_POWER, ON_ROLL, RECORDS

MOST_ON_A_ROLL = 3  # each further die adds less
KEPT_FOR_DEFENSE = 1
FAVOURITE_DESIGN = {"fast": 2, "powerful": 1}


def advise(state: State, me: Fighter, action: Action) -> Action:
    if action.do == "end-turn":
        would_waste = me.ap + state.rules.ap_gain - state.rules.ap_cap >= state.rules["drama-charge-ap"]
        charge = Action(me.key, "charge", prompt=action.prompt)
        return charge if would_waste and legal_choice(state, charge) else action
    if not (choice := legal_choice(state, action)):
        return action
    if action.do == "attack":
        choice = max((choice, *_designs(state, me, choice)), key=_worth)
    strongest = (_spending(state, choice, ON_POWER, dice) for dice in range(_most(choice, ON_POWER), 1, -1))
    choice = next(filter(None, strongest), choice)
    spare = RECORDS.at_hand(state, me) - sum(spend.chosen for spend in choice.spends if spend.id.startswith("drama-"))
    if action.do == "attack":  # with a power move to save for, it keeps enough to fill one
        spare -= max(KEPT_FOR_DEFENSE, RECORDS.facts(state, me.key).get("power_rank", 0))
    dice = min(spare, MOST_ON_A_ROLL, _most(choice, ON_ROLL))
    return ((dice > 0 and _spending(state, choice, ON_ROLL, dice)) or choice).action


def _spending(state: State, choice: Choice, id: str, amount: int) -> Choice | None:
    return legal_choice(state, replace(choice.action, spend={**choice.action.spend, id: amount}))


def _most(choice: Choice, id: str) -> int:
    return next((spend.most for spend in choice.spends if spend.id == id), 0)


def _designs(state: State, me: Fighter, instead_of: Choice) -> Iterator[Choice]:
    for key in RECORDS.facts(state, me.key).get("versatile", ()):
        action = Action(
            me.key, "attack", key, instead_of.target, prompt=instead_of.action.prompt, spend=FAVOURITE_DESIGN
        )
        if choice := legal_choice(state, action):
            yield choice


def _worth(choice: Choice) -> float:
    """Roughly what an attack is worth for its AP."""
    hits = choice.maneuver.hits if choice.maneuver else ()
    return sum(hit.av.total * hit.damage.total for hit in hits if hit.av and hit.damage) / max(1, choice.cost.ap)
