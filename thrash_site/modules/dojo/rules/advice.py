"""How a bot uses forms and arts. The core's planner sees a form's numbers, but not the checks that it forces."""

from dataclasses import replace

from campaigns.rulebook import MoveEffect as Fx
from combat.engine import Action, Choice, Fighter, State
from combat.engine.dice import D10
from thrash_site.modules.advice import legal_choice

from . import checks
from .ailments import PAIN
from .attacks import FLURRY, SURGE, sensed
from .effects import Twist
from .facts import Rider, facts_of
from .feats import AP_WORTH
from .records import DOJO

ROUNDS_TO_COME = 3  # for how long a wound is reckoned to tell
KI_KEPT = 10  # for specials


def advise(state: State, me: Fighter, action: Action) -> Action:
    facts = facts_of(state, me.key)
    if action.do == "end-turn" and facts.sense:
        attacks = (legal_choice(state, replace(action, do="attack", use=key)) for key in state.kit(me.key).attacks)
        free = (it for it in attacks if it and it.target in state.fighters and sensed(state, me, it))
        action = next((it.act(on=it.target) for it in free if not (it.cost.ap or it.cost.super)), action)
    if action.do != "attack" or not (facts.riders or facts.skills) or not (choice := legal_choice(state, action)):
        return action
    foe = state.fighters.get(choice.target or "")
    if foe and choice.maneuver and choice.maneuver.tier == "basic" and choice.cost.ap:
        forms = (legal_choice(state, replace(action, use=key, add=(), to=None, spend={})) for key in facts.riders)
        choice = max((choice, *filter(None, forms)), key=lambda each: _worth(state, me, foe, each))
    for id in (FLURRY, SURGE) if me.ki - choice.cost.ki >= KI_KEPT else (FLURRY,):
        if choice.damage and choice.damage.total and any(spend.id == id for spend in choice.spends):
            choice = legal_choice(state, choice.act(spend={**choice.action.spend, id: 1})) or choice
    return choice.action


def _chance(margin: float) -> float:
    return max(0.0, min(1.0, margin / D10))


def _worth(state: State, me: Fighter, foe: Fighter, choice: Choice) -> float:
    """A rough value of the attack, in points of Health for each AP."""
    move, kit = choice.maneuver, state.kit(foe.key)
    assert move
    assert choice.av
    guard = max((av.total for key in kit.defenses if (av := kit.defense(key).av)), default=0)
    lands = _chance(choice.av.total - guard + foe.defenses * state.rules["defense-penalty"] + D10 / 2)
    harm = (choice.damage.total if choice.damage else 0) * max(1, move.effect(Fx.STRIKES))
    if harm >= foe.health:
        return lands * 100
    floors = move.effect(Fx.KNOCK_DOWN) and not (foe.prone or foe.steady)
    rider = facts_of(state, me.key).riders.get(move.key)
    more = _rider_worth(state, me, foe, move.key, rider, lands) if rider else 0
    return lands * (harm + more + bool(floors) * AP_WORTH * state.rules["stand-ap"]) / max(1, choice.cost.ap)


def _rider_worth(state: State, me: Fighter, foe: Fighter, key: str, rider: Rider, lands: float) -> float:
    theirs, trial = DOJO.own(foe), rider.trial
    worth: float = max(0, rider.twists.get(Twist.BLEEDS, 0) - theirs.bleeding) * ROUNDS_TO_COME
    if trial:
        fates = {
            "stun": 0 if theirs.stunned else AP_WORTH * (max(0, foe.ap) + state.rules.ap_gain),
            "knock-down": 0 if foe.prone or foe.steady else AP_WORTH * state.rules["stand-ap"],
            "knock-out": foe.health,
            "pain": 0 if any(modifier.name == PAIN for modifier in foe.modifiers) else AP_WORTH * ROUNDS_TO_COME,
            "numb": 0 if any(DOJO.effects(state, foe, "numb")) else AP_WORTH,
        }
        holds_already = me.hold is not None and me.hold.use == key
        comes = {"hit": 1, "undodged": 1, "both": lands, "repeat": 1 if holds_already else lands / 2}[trial.when]
        short = state.rules[f"dojo-{trial.level}-tn"] + trial.penalty - checks.toughness(state, foe).total
        worth += comes * _chance(short - 1) * fates[trial.then]
    return worth
