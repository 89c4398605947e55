"""The conditions that forms and arts cause: stuns, pain, numbness, blindness, bleeding and grave wounds."""

from collections.abc import Callable, Mapping

from combat.engine import Fighter, State, kinds
from combat.engine.bout import Bout
from combat.engine.conditions import defer_fall, drop_out, hurt, knock_down
from combat.engine.state import Modifier

from . import ID
from .effects import Knack
from .facts import facts_of
from .records import DOJO, Effect, PendingCheck
from .schema import Ailment

PAIN, BLINDED = "In pain", "Blinded"  # these modifiers count on every roll, not only in exchanges
PAID_SHARE = 2  # of what Iron Will has soaked


def modify(bout: Bout, key: str, modifier: Modifier) -> None:
    bout.set(key, modifiers=(*(other for other in bout[key].modifiers if other.name != modifier.name), modifier))
    bout.emit(
        kinds.MODIFIER.of({"who": key, "modifier": modifier.name, "until": modifier.until, "summary": modifier.summary})
    )


def _daze(bout: Bout, key: str, name: str, penalty: int) -> None:
    until = bout.state.round + bout.rules["dojo-ailment-rounds"] - 1
    modify(bout, key, Modifier(name, until, av=-penalty, defense=-penalty))


def blind(bout: Bout, key: str) -> None:
    usual = bout.rules["dojo-blind-penalty"]
    _daze(bout, key, BLINDED, min(usual, facts_of(bout.state, key).knack(Knack.FIGHTS_BLIND) or usual))


def stun(bout: Bout, key: str) -> None:
    bout.set(key, ap=min(0, bout[key].ap), bonus_ap=0)
    DOJO.keep(bout, key, stunned=True)
    text = f"{bout[key].name} is stunned, and loses all AP and the next gain."
    DOJO.say(bout, "stunned", key, text, tone="hit", shout="Stunned")


def numb(bout: Bout, key: str, limb: str) -> None:
    DOJO.add(bout, key, Effect("numb", f"Numb {limb}", bout.rules["dojo-numb-penalty"], what=limb))
    text = f"{bout[key].name}'s {limb} goes numb: −{bout.rules['dojo-numb-penalty']} AV with it for a day."
    DOJO.say(bout, "numb", key, text, tone="hit")


def wound_gravely(bout: Bout, key: str) -> None:
    DOJO.keep(bout, key, gravely_wounded=True)
    text = f"That was a lethal blow: {bout[key].name} has a grave wound."
    DOJO.say(bout, "grave-wound", key, text, tone="knock-out")


def _stun(bout: Bout, pending: PendingCheck) -> None:
    stun(bout, pending.who)
    bout.afflict(pending.who, pending.other, "stun")


def _pain(bout: Bout, pending: PendingCheck) -> None:
    _daze(bout, pending.who, PAIN, bout.rules["dojo-pain-penalty"])
    bout.afflict(pending.who, pending.other, "pain")


def _numb(bout: Bout, pending: PendingCheck) -> None:
    numb(bout, pending.who, pending.what)
    bout.afflict(pending.who, pending.other, "numbness")


def _knock_down(bout: Bout, pending: PendingCheck) -> None:
    if bout.state.exchange:
        defer_fall(bout, pending.who, pending.other, down=True)
    elif not (bout[pending.who].prone or bout[pending.who].steady):
        knock_down(bout, pending.who)


def _knock_out(bout: Bout, pending: PendingCheck) -> None:
    bout.set(pending.who, health=0)
    bout.tell_health(
        kinds.module_kind(ID, "blacks-out"), pending.who, text=f"{bout[pending.who].name} blacks out.", tone="hit"
    )
    drop_out(bout, pending.who, "out")
    if pending.lethal:
        wound_gravely(bout, pending.who)


APPLY_AILMENT: Mapping[Ailment, Callable[[Bout, PendingCheck], None]] = {
    "stun": _stun,
    "pain": _pain,
    "numb": _numb,
    "knock-down": _knock_down,
    "knock-out": _knock_out,
}


def bleed(bout: Bout, key: str) -> None:
    if amount := DOJO.own(bout[key]).bleeding:
        hurt(
            bout,
            key,
            amount,
            kinds.module_kind(ID, "bleeds"),
            text=f"{bout[key].name} bleeds for {amount}.",
            tone="hit",
        )


def owed(state: State, me: Fighter) -> int:
    return DOJO.own(me).soaked // PAID_SHARE


def pay_for_iron_will(bout: Bout, key: str) -> None:
    """Take back half of the damage that Iron Will has soaked, but never the last point of Health."""
    me = bout[key]
    amount = owed(bout.state, me)
    DOJO.keep(bout, key, soaked=0, let_go=True)
    bout.set(key, health=max(min(1, me.health), me.health - amount))
    text = f"{me.name} lets go of Iron Will, and takes {amount}."
    bout.tell_health(kinds.module_kind(ID, "lets-go"), key, text=text, tone="hit")
