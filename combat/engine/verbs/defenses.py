"""Defending: as the answer to an attack, as a second chance, and as an abort."""

from collections.abc import Iterable

from campaigns.rulebook import FighterEffect, Sum
from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move
from combat.engine import costs, floor, kinds
from combat.engine.actions import Action
from combat.engine.bout import Bout
from combat.engine.choice import Choice, Cost, Extra, Verb
from combat.engine.conditions import let_go
from combat.engine.frozen import replace
from combat.engine.hits import is_energy
from combat.engine.outcomes import lead
from combat.engine.state import Answer, Attack, Fighter, Guard, State

from . import attacks


def incoming(state: State, me: Fighter) -> Attack:
    """What the fighter would defend against: the attack, or for an attacker the counter."""
    assert state.exchange
    attack, answer = state.exchange.attack, state.exchange.answer
    return answer.attack if attack.by == me.key and answer and answer.attack else attack


def _held_by_attacker(state: State, me: Fighter, attack: Attack) -> bool:
    holder = state.holder_of(me.key)
    return holder is not None and holder.key == attack.by


def _cannot_defend(state: State, me: Fighter, defense: Move, attack: Attack) -> str | None:
    if me.frozen:
        return "you are frozen until you gain AP"
    if me.jump and not (defense.effect(Fx.BLOCK) and state.effect(me.key, FighterEffect.AIR_BLOCK)):
        return "you are in the air"
    if _held_by_attacker(state, me, attack):
        return me.barred("defend") if defense.effect(Fx.SLIPS_HOLD) else "it does not work while you are held"
    return me.barred("defend") or mismatch(state, me, defense, state.hit_of(attack))


def mismatch(state: State, me: Fighter, defense: Move, hit: Move) -> str | None:
    """Why this defence cannot stop this hit, or None. A defence of several kinds works if any of them does."""
    unblockable = "a grapple cannot be blocked" if hit.type == "grapple" else None
    if is_energy(hit) and not state.effect(me.key, FighterEffect.ENERGY_BLOCK):
        unblockable = "blocking Ki needs Energy Block"
    reasons = {
        Fx.DODGE: None,
        Fx.BLOCK: unblockable,
        Fx.AGAINST_GRAPPLES: None if hit.type == "grapple" else "it works only against grapples and holds",
        Fx.INTERCEPTS: None if hit.type == "strike" else "it works only against strikes",
        Fx.REFLECTS: None if hit.type == "ki" and hit.ranged else "it works only against ranged Ki attacks",
        Fx.CANCELS_BLAST: None if hit.effect(Fx.CANCELS_BLAST) else "it stops only another blast",
    }
    own = [reason for effect, reason in reasons.items() if defense.effect(effect)]
    return own[0] if own and all(own) else None


def is_penalised(defense: Move) -> bool:
    """Whether the round's earlier defences count against it."""
    return defense.kind == "defense" and not (defense.effect(Fx.RESETS_DEFENSE) or defense.effect(Fx.LASTS_ROUND))


def _with_modifiers(state: State, me: Fighter, av: Sum) -> Sum:
    """A defence's AV with the fighter's modifiers and the penalty for being prone."""
    for modifier in me.modifiers:
        av = av.plus(modifier.name, modifier.defense)
    return av.plus("prone", -state.rules["prone-penalty"]) if me.prone and floor.hampered_by_prone(state, me) else av


def _guessed_wrong(state: State, me: Fighter, defense: Move) -> bool:
    return bool(defense.effect(Fx.INTERCEPTS)) and me.call != state.hit_of(incoming(state, me)).posture


def _keys(state: State, me: Fighter) -> list[str]:
    kit, attack = state.kit(me.key), incoming(state, me)
    held = _held_by_attacker(state, me, attack)
    keys = [key for key in kit.defenses if held or kit.moves[key] is not kit.escape]
    return [*keys, *kit.blasts] if state.hit_of(attack).effect(Fx.CANCELS_BLAST) else keys


def _defend_keys(state: State, me: Fighter) -> list[str]:
    assert state.exchange
    answer, kit = state.exchange.answer, state.kit(me.key)
    if answer is None:
        return _keys(state, me)
    if state.exchange.attack.target != me.key or answer.kind != "defend" or not answer.use:
        return []
    if (answer.roll and lead(state.exchange) <= 0) or kit.defense(answer.use).effect(Fx.SECOND_CHANCE):
        return []
    return [key for key in kit.defenses if kit.defense(key).effect(Fx.SECOND_CHANCE)]


def _countered(state: State, me: Fighter) -> bool:
    assert state.exchange
    answer = state.exchange.answer
    return bool(answer and answer.kind in ("counter", "partial") and state.exchange.attack.by == me.key)


def _abort_keys(state: State, me: Fighter) -> list[str]:
    return _keys(state, me) if _countered(state, me) else []


def _extras(state: State, me: Fighter, use: str | None) -> Iterable[Extra]:
    return attacks.attack_extras(state, me, use) if state.kit(me.key).moves[use or ""].opening_defense else ()


def _offer(state: State, me: Fighter, action: Action) -> Choice:
    kit, more_super = state.kit(me.key), 0
    move, defense = kit.moves[action.use or ""], kit.defense(action.use or "")
    if move.opening_defense:
        choice, _, more_super = attacks.attack_choice(state, me, action, "defense")
    else:
        choice = costs.move_choice(state, me, action, move, "defense")
        choice.damage = defense.damage if defense.effect(Fx.INTERCEPTS) else None
    choice.unless(_cannot_defend(state, me, defense, incoming(state, me)))

    av = defense.av or Sum(0)
    if is_penalised(defense):
        av = av.plus("earlier defences", -me.defenses * state.rules["defense-penalty"])
    choice.av = _with_modifiers(state, me, av)
    if _guessed_wrong(state, me, defense):
        choice.minor = True
        choice.notes += (f"will fail: you called {me.call or 'nothing'}",)
    choice.hexes = floor.reachable(state, me, defense)
    more_ap = _as_abort(choice, state)
    cost = costs.price(state, me, choice.maneuver or move, more_ap=more_ap, more_super=more_super)
    return costs.add_roll(costs.charge(choice, state, me, cost), state, me)


def _as_abort(choice: Choice, state: State) -> int:
    """Marks an abort as one, and gives its extra AP. Nobody is kept waiting for one while the attack is winning."""
    assert state.exchange
    if state.exchange.answer:
        choice.group = "react"
    if not choice.action.do.startswith("abort"):
        return 0
    choice.label = f"Abort to {choice.label}"
    choice.minor = choice.minor or lead(state.exchange) > 0
    return state.rules["abort-ap"]


def _switch_if_aborting(bout: Bout, action: Action) -> None:
    """On an abort the attack is dropped, and the counter becomes the attack."""
    exchange = bout.exchange
    if action.do.startswith("abort"):
        assert exchange.answer
        assert exchange.answer.attack
        counter = replace(exchange.answer.attack, roll=exchange.answer.roll)
        bout.update_exchange(attack=counter, waiting=tuple(a for a in exchange.waiting if a.by != action.by))
        bout.emit(kinds.ABORTS.of({"who": action.by, "move": bout.state.move_of(exchange.attack).name}))


def answer_with(bout: Bout, answer: Answer) -> None:
    """Record the target's answer, show a hidden total, and open the chance to react."""
    exchange = bout.exchange
    attack = exchange.attack
    if bout.rules.hidden_totals and exchange.answer is None and attack.target == attack.aim and not attack.reflected:
        assert attack.roll
        bout.emit(kinds.TOTAL_SHOWN.of({"who": attack.by, "roll": attack.roll.told()}))
        attacks.reward_a_ten(bout, attack.by, attack.roll)
    bout.update_exchange(answer=answer, stage="react", passed=(), before=None)


def _perform(bout: Bout, action: Action, choice: Choice) -> None:
    key, use = action.by, action.use or ""
    defense = bout.state.kit(key).defense(use)
    futile = _guessed_wrong(bout.state, bout[key], defense)
    _switch_if_aborting(bout, action)
    let_go(bout, key)
    follow_up = None
    if bout.state.kit(key).moves[use].opening_defense:
        follow_up = attacks.declare(bout, action, choice, bout.exchange.attack.by)
    else:
        costs.pay(bout, key, choice)
    assert choice.av
    roll = bout.roll(key, "defense", choice.av, action.dig)
    if defense.kind == "defense":
        bout.set(key, defenses=1 if defense.effect(Fx.RESETS_DEFENSE) else bout[key].defenses + 1)
    if defense.effect(Fx.LASTS_ROUND):
        bout.set(key, guard=Guard(use, replace(roll, av=defense.av or Sum(0))))
    name = bout.state.kit(key).moves[use].name
    bout.emit(
        kinds.DEFENDS.of({"who": key, "move": name, "roll": roll.told(), "cost": str(choice.cost), "futile": futile})
    )
    answer_with(bout, Answer("defend", use, None if futile else roll, follow_up, action.to))


def _guard_key(state: State, me: Fighter) -> list[str]:
    return [me.guard.use] if me.guard else []


def _abort_guard_key(state: State, me: Fighter) -> list[str]:
    return _guard_key(state, me) if _countered(state, me) else []


def _offer_guard(state: State, me: Fighter, action: Action) -> Choice:
    assert me.guard
    defense = state.kit(me.key).defense(me.guard.use)
    roll = replace(me.guard.roll, av=_with_modifiers(state, me, me.guard.roll.av))
    choice = Choice(action, f"Keep up {defense.name}", "defense", av=roll.av, total=roll.total, maneuver=defense)
    choice.unless(_cannot_defend(state, me, defense, incoming(state, me)))
    choice.hexes = floor.reachable(state, me, defense)
    return costs.charge(choice, state, me, Cost(_as_abort(choice, state)))


def _perform_guard(bout: Bout, action: Action, choice: Choice) -> None:
    me = bout[action.by]
    assert me.guard
    assert choice.av
    assert choice.maneuver
    futile = _guessed_wrong(bout.state, me, choice.maneuver)
    _switch_if_aborting(bout, action)
    let_go(bout, me.key)
    costs.pay(bout, me.key, choice)
    roll = replace(me.guard.roll, av=choice.av)
    bout.set(me.key, defenses=me.defenses + 1)
    bout.emit(kinds.GUARDS.of({"who": me.key, "move": choice.maneuver.name, "roll": roll.told()}))
    answer_with(bout, Answer("defend", me.guard.use, None if futile else roll, to=action.to))


def _offer_take(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Take it", "defense", detail="No defence: your total is 0.", total=0, minor=True)


def _take(bout: Bout, action: Action, choice: Choice) -> None:
    bout.emit(kinds.TAKES_IT.of({"who": action.by}))
    answer_with(bout, Answer("take"))


DEFEND = Verb(_offer, _perform, _defend_keys, _extras)
ABORT = Verb(_offer, _perform, _abort_keys, _extras)
GUARD = Verb(_offer_guard, _perform_guard, _guard_key)
ABORT_TO_GUARD = Verb(_offer_guard, _perform_guard, _abort_guard_key)
TAKE = Verb(_offer_take, _take)
