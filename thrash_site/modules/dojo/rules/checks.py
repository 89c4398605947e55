"""The checks that follow a hit or a catch. Each waits until the move is over, and is then an ordinary contest."""

from campaigns.rulebook import Part, Sum
from combat.engine import Fighter, State, rounds
from combat.engine.bout import Bout
from combat.engine.state import Contest, ContestCheck, Modifier

from . import ID, ailments
from .effects import Knack
from .facts import facts_of
from .record import DOJO, Effect, Test


def doubled(state: State, label: str, rank: int) -> Sum:
    times = state.rules["dojo-check-times"]
    return Sum.of(Part(f"{label} {rank} × {times}", rank * times))


def toughness(state: State, me: Fighter) -> Sum:
    """The Action Value with which they resist a form or an art."""
    av = doubled(state, "Stamina", DOJO.attribute(state, me, "stamina"))
    for roots in DOJO.effects(state, me, "roots"):
        av = av.plus(roots.name, roots.size)
    return av.plus("training", facts_of(state, me.key).knack(Knack.RESISTS))


def call_for(bout: Bout, test: Test) -> None:
    DOJO.share(bout, due=(*DOJO.shared(bout.state).due, test))


def begin(bout: Bout, test: Test, check: ContestCheck, rival: ContestCheck | None = None) -> None:
    DOJO.share(bout, under_way=test)
    bout.update(contest=Contest("module", check, rival, test.needs, use=ID))


def advance(bout: Bout) -> bool:
    state, due = bout.state, DOJO.shared(bout.state).due
    if not due or state.contest or (state.exchange and state.exchange.stage != "falls"):
        return False
    test = due[0]
    DOJO.share(bout, due=due[1:])
    if rounds.decided(state) or not (state.present(test.who) and test.other in state.fighters):
        return True
    me, other = bout[test.who], bout[test.other]
    if test.then == "drain":
        art = doubled(state, test.name, DOJO.rank(state, me, test.source))
        resists = ContestCheck(other.key, toughness(state, other), label=f"Resist {test.name}")
        begin(bout, test, ContestCheck(me.key, art, label=f"Drain {other.name}"), resists)
    elif test.then == "break":
        might = doubled(state, "Strength", DOJO.attribute(state, me, "strength")).plus("training", test.size)
        begin(bout, test, ContestCheck(me.key, might, label=f"Break the {test.name}"))
    else:
        av = toughness(state, me).plus(test.name, -test.penalty)
        begin(bout, test, ContestCheck(me.key, av, label=f"Withstand {test.name}"))
    return True


def conclude(bout: Bout, test: Test, *, passed: bool) -> None:
    me = bout[test.who]
    if test.then == "drain":
        _drain(bout, test, passed=passed)
    elif test.then == "break":
        _break(bout, test, passed=passed)
    elif passed:
        DOJO.say(bout, "withstands", me.key, f"{me.name} shakes it off.", tone="defense")
    elif test.then != "feat":
        ailments.FATES[test.then](bout, test)


def _drain(bout: Bout, test: Test, *, passed: bool) -> None:
    me, victim = bout[test.who], bout[test.other]
    if not passed:
        DOJO.say(bout, "withstands", victim.key, f"{victim.name} gives up nothing.", tone="defense")
        return
    until, fed = bout.state.round + test.rounds - 1, facts_of(bout.state, me.key).skills.get(test.what)
    name = fed.name if fed else test.name
    DOJO.add(bout, me.key, Effect("rise", f"{name} +1", 1, what=test.what, source=test.source, until=until))
    text = f"{me.name} drinks {victim.name}'s chi, and {name} is a rank higher until round {until} ends."
    DOJO.say(bout, "drains", me.key, text, tone="super", on=victim.key, shout="Drained")
    ailments.modify(bout, victim.key, Modifier("Drained", until, av=-test.size))
    bout.afflict(victim.key, me.key, "drain")


def _break(bout: Bout, test: Test, *, passed: bool) -> None:
    me, owner = bout[test.who], bout[test.other]
    if not passed:
        DOJO.say(bout, "weapon-holds", me.key, f"The {test.name} holds.")
        return
    bout.set(owner.key, hands=tuple(weapon for weapon in owner.hands if weapon != test.what))
    DOJO.drop(bout, me.key, lambda effect: effect.kind == "catch")
    text = f"{me.name} breaks {owner.name}'s {test.name}."
    DOJO.say(bout, "breaks", me.key, text, tone="hit", on=owner.key, shout="Broken")
