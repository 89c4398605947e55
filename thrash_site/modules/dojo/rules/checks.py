"""The checks that follow a hit or a catch. Each waits until the move is over, and is then an ordinary contest."""

from campaigns.rulebook import Part, Sum
from combat.engine import Fighter, State, rounds
from combat.engine.bout import Bout
from combat.engine.state import Contest, ContestCheck, Modifier

from . import ID, ailments
from .effects import Knack
from .facts import facts_of
from .records import DOJO, Effect, PendingCheck


def doubled(state: State, label: str, rank: int) -> Sum:
    times = state.rules["dojo-check-times"]
    return Sum.of(Part(f"{label} {rank} × {times}", rank * times))


def toughness(state: State, me: Fighter) -> Sum:
    """The Action Value with which they resist a form or an art."""
    av = doubled(state, "Stamina", DOJO.attribute(state, me, "stamina"))
    for roots in DOJO.effects(state, me, "roots"):
        av = av.plus(roots.name, roots.size)
    return av.plus("training", facts_of(state, me.key).knack(Knack.RESISTS))


def call_for(bout: Bout, pending: PendingCheck) -> None:
    """Queue a check for when the move is over."""
    DOJO.share(bout, due=(*DOJO.shared(bout.state).due, pending))


def begin(bout: Bout, pending: PendingCheck, check: ContestCheck, rival: ContestCheck | None = None) -> None:
    DOJO.share(bout, under_way=pending)
    bout.update(contest=Contest("module", check, rival, pending.needs, use=ID))


def advance(bout: Bout) -> bool:
    state, due = bout.state, DOJO.shared(bout.state).due
    if not due or state.contest or (state.exchange and state.exchange.stage != "falls"):
        return False
    pending = due[0]
    DOJO.share(bout, due=due[1:])
    if rounds.decided(state) or not (state.present(pending.who) and pending.other in state.fighters):
        return True
    me, other = bout[pending.who], bout[pending.other]
    if pending.then == "drain":
        art = doubled(state, pending.name, DOJO.rank(state, me, pending.source))
        resists = ContestCheck(other.key, toughness(state, other), label=f"Resist {pending.name}")
        begin(bout, pending, ContestCheck(me.key, art, label=f"Drain {other.name}"), resists)
    elif pending.then == "break":
        might = doubled(state, "Strength", DOJO.attribute(state, me, "strength")).plus("training", pending.size)
        begin(bout, pending, ContestCheck(me.key, might, label=f"Break the {pending.name}"))
    else:
        av = toughness(state, me).plus(pending.name, -pending.penalty)
        begin(bout, pending, ContestCheck(me.key, av, label=f"Withstand {pending.name}"))
    return True


def conclude(bout: Bout, pending: PendingCheck, *, passed: bool) -> None:
    me = bout[pending.who]
    if pending.then == "drain":
        _drain(bout, pending, passed=passed)
    elif pending.then == "break":
        _break(bout, pending, passed=passed)
    elif passed:
        DOJO.say(bout, "withstands", me.key, f"{me.name} shakes it off.", tone="defense")
    elif pending.then != "feat":
        ailments.APPLY_AILMENT[pending.then](bout, pending)


def _drain(bout: Bout, pending: PendingCheck, *, passed: bool) -> None:
    me, victim = bout[pending.who], bout[pending.other]
    if not passed:
        DOJO.say(bout, "withstands", victim.key, f"{victim.name} gives up nothing.", tone="defense")
        return
    until, fed = bout.state.round + pending.rounds - 1, facts_of(bout.state, me.key).skills.get(pending.what)
    name = fed.name if fed else pending.name
    DOJO.add(bout, me.key, Effect("rise", f"{name} +1", 1, what=pending.what, source=pending.source, until=until))
    text = f"{me.name} drinks {victim.name}'s chi, and {name} is a rank higher until round {until} ends."
    DOJO.say(bout, "drains", me.key, text, tone="super", on=victim.key, shout="Drained")
    ailments.modify(bout, victim.key, Modifier("Drained", until, av=-pending.size))
    bout.afflict(victim.key, me.key, "drain")


def _break(bout: Bout, pending: PendingCheck, *, passed: bool) -> None:
    me, owner = bout[pending.who], bout[pending.other]
    if not passed:
        DOJO.say(bout, "weapon-holds", me.key, f"The {pending.name} holds.")
        return
    bout.set(owner.key, hands=tuple(weapon for weapon in owner.hands if weapon != pending.what))
    DOJO.drop(bout, me.key, lambda effect: effect.kind == "catch")
    text = f"{me.name} breaks {owner.name}'s {pending.name}."
    DOJO.say(bout, "breaks", me.key, text, tone="hit", on=owner.key, shout="Broken")
