"""Just enough sense to play out the demo's past fights: best free defence, best attack for its AP, no counters."""

from campaigns.rulebook import MoveEffect
from characters.rules import Sheet
from combat import engine

ORDERS = engine.Orders(defense="best", ask_to_dig=False, ask_to_react=False, roll_initiative=True)


def worth(choice: engine.Choice, foe: Sheet) -> float:
    """Roughly the damage to expect for each AP."""
    move, av = choice.maneuver, choice.av
    if move is None or av is None:
        return 0
    stops = [MoveEffect.DODGE, MoveEffect.BLOCK] if move.type == "strike" else [MoveEffect.DODGE]
    free = (each for each in foe.moves.values() if not each.ap.total and any(map(each.effect, stops)))
    guard = max((each.av.total for each in free if each.av), default=0)
    chance = min(0.95, max(0.05, 0.45 + (av.total - guard) * 0.09))
    damage = sum(hit.damage.total * max(1, hit.effect(MoveEffect.STRIKES)) for hit in move.hits if hit.damage)
    return chance * damage / choice.cost.ap


def next_action(state: engine.State) -> engine.Action:
    """What whoever is being waited on does."""
    key = engine.prompts(state)[0].fighter
    legal = {choice.id: choice for choice in engine.choices(state, key) if choice.legal}
    if "stand" in legal:
        return legal["stand"].action
    if attacks := [choice for choice in legal.values() if choice.action.do == "attack" and choice.target]:
        return max(attacks, key=lambda choice: worth(choice, state.sheet(choice.target or key))).action
    if defenses := [choice for choice in legal.values() if choice.group == "defense" and not str(choice.cost)]:
        return max(defenses, key=lambda choice: choice.av.total if choice.av else 0).action
    return next(legal[id] for id in ("end-turn", "pass", "take", *legal) if id in legal).action
