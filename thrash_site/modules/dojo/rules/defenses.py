"""What the Dojo adds to defences, escapes and other rolls."""

from campaigns.rulebook import MoveEffect as Fx
from combat.engine import Choice, Fighter, State
from combat.engine.bout import Bout
from combat.engine.choice import ONE_D10
from combat.engine.verbs.defenses import incoming

from . import wording
from .ailments import BLINDED, PAIN
from .attacks import SENSE, STRIKING
from .effects import Knack, Twist
from .facts import facts_of
from .records import DOJO, CurrentAttack, Effect, share_of

DEFENDING = ("defend", "abort", "guard", "abort-to-guard")


def _plus(choice: Choice, label: str, amount: int) -> None:
    if choice.av and amount:
        choice.av = choice.av.plus(label, amount)
        choice.total = None if choice.total is None else choice.total + amount


def _sensed(state: State, me: Fighter, choice: Choice) -> bool:
    if facts_of(state, me.key).sense != "dodge" or choice.action.do not in ("defend", "abort"):
        return False
    dodges = state.kit(me.key).defense(choice.action.use or "").effect(Fx.DODGE)
    return bool(dodges) and not DOJO.has(state, me, "used", SENSE)


def _struggle(state: State, me: Fighter, choice: Choice, holder: Fighter) -> None:
    assert holder.hold
    theirs = facts_of(state, holder.key)
    _plus(choice, "their grip", -theirs.twist(holder.hold.use, Twist.GRIP) - theirs.knack(Knack.HOLDS))
    _plus(choice, "training", facts_of(state, me.key).knack(Knack.ESCAPES))


def adjust_defense(state: State, me: Fighter, choice: Choice) -> None:
    facts, use, attack = facts_of(state, me.key), choice.action.use or "", incoming(state, me)
    hit = state.hit_of(attack)
    _plus(choice, "inner power", DOJO.lift(state, me, use)[0])
    if hit.ranged and state.kit(me.key).defense(use).effect(Fx.DODGE):
        _plus(choice, "against a missile", facts.knack(Knack.DODGES_MISSILES))
    if _sensed(state, me, choice):
        _plus(choice, "Combat Sense", -share_of("earlier defences", choice.av))
        choice.notes += ("outside the penalty",)
    if (holder := state.holder_of(me.key)) and holder.key == attack.by:
        _struggle(state, me, choice, holder)
    if rider := facts.riders.get(use):
        choice.notes += tuple(wording.riders(rider.twists, None, state.rules.__getitem__))
    if facts.twist(use, Twist.CATCHES) and not hit.weapon:
        choice.unless("there is no weapon to catch")
    if facts.twist(use, Twist.REDIRECTS) and hit.type != "strike":
        choice.unless("it works only against strikes")


def adjust_other(state: State, me: Fighter, choice: Choice) -> None:
    """Adjust any roll that is no attack or defence."""
    do = choice.action.do
    if not (choice.av and choice.dice):
        return
    for modifier in me.modifiers:
        _plus(choice, modifier.name, modifier.av if modifier.name in (PAIN, BLINDED) else 0)
    if do == "escape" and (holder := state.holder_of(me.key)):
        _struggle(state, me, choice, holder)
    if do == "initiative" and state.rules.static_initiative:
        _plus(choice, "training", facts_of(state, me.key).knack(Knack.INITIATIVE))


def _takes_breath(choice: Choice) -> bool:
    return bool(choice.av) and ONE_D10[0] in choice.dice and choice.action.do != "initiative"


def breathe(state: State, me: Fighter, choice: Choice) -> None:
    for breath in DOJO.effects(state, me, "breath") if _takes_breath(choice) else ():
        _plus(choice, breath.name, breath.size)


def made(bout: Bout, choice: Choice) -> None:
    """Use up a held breath or Combat Sense, after any choice."""
    state, me, do = bout.state, bout[choice.action.by], choice.action.do
    if _takes_breath(choice):
        DOJO.drop(bout, me.key, lambda effect: effect.kind == "breath")
    if _sensed(state, me, choice):
        DOJO.add(bout, me.key, Effect("used", what=SENSE, until=state.round))
        bout.set(me.key, defenses=max(0, me.defenses - 1))
    if do not in STRIKING and choice.maneuver and choice.maneuver.opening_defense:
        DOJO.keep(bout, me.key, swing=CurrentAttack(lethal=DOJO.is_a_master(state, me)))
