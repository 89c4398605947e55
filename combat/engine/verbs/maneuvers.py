"""Maneuvers that neither attack nor defend: movement, taunts, charging and timed effects."""

from collections.abc import Iterable

from campaigns.rulebook import MoveEffect as Fx
from campaigns.rulebook import Part, Sum
from characters.rules import Move
from combat.engine import costs, floor, kinds, targets
from combat.engine.actions import Action
from combat.engine.bout import Bout
from combat.engine.choice import Amount, Choice, Extra, Group, Target, Verb
from combat.engine.conditions import let_go, reveal
from combat.engine.state import Contest, ContestCheck, Fighter, Modifier, State

from .attacks import option_extra


def _keys(state: State, me: Fighter) -> tuple[str, ...]:
    kit = state.kit(me.key)
    if state.turn == me.key and not (state.exchange or state.contest):
        return kit.on_a_map if state.floor else kit.others
    return kit.any_time if state.round and not state.contest else ()


def _extras(state: State, me: Fighter, use: str | None) -> Iterable[Extra]:
    return map(option_extra, state.kit(me.key).moves[use or ""].options)


def _offer(state: State, me: Fighter, action: Action) -> Choice:
    kit = state.kit(me.key)
    move = kit.variant(action.use or "", action.add)
    group: Group = "super" if move.tier == "super" else "move" if move.kind == "movement" else "other"
    choice = costs.move_choice(state, me, action, move, group).unless(me.barred("act"))
    if me.jump and not move.effect(Fx.ANY_TIME):
        choice.unless("you are in the air")
    if move.kind == "movement":
        choice.unless(floor.why_cannot_move(state, me))
    if move.effect(Fx.RESETS_DEFENSE) and move.kind == "action":
        choice.minor = not me.defenses and not move.effect(Fx.GAINS_SUPER)

    more_ap = state.rules["taunt-ap"] if move is kit.taunt else 0
    more_super = 0
    if move.effect(Fx.SUPER_PER_AP):
        least = max(1, move.ap.total)
        choice.amount = Amount("AP to put in", least, max(least, me.ap), least)
        more_ap = choice.amount.chosen(action) - move.ap.total
    elif move.effect(Fx.BONUS_AP) and (spare := me.super + costs.desperation(state, me) - move.super.total) > 0:
        choice.amount = Amount("Extra Super, for 1 AP each", 0, spare, 0)
        more_super = choice.amount.chosen(action)
    costs.charge(choice, state, me, costs.price(state, me, move, more_ap=more_ap, more_super=more_super))
    _set_targets(choice, state, me, move)
    return choice


def _set_targets(choice: Choice, state: State, me: Fighter, move: Move) -> None:
    """Where the maneuver can go, and at whom."""
    if move.effect(Fx.TAUNTS):
        choice.av = move.av
        foes = targets.foes(state, me)
        targets.aim(choice, me, tuple(Target(f.key, f.name, targets.off_limits(me, f)) for f in foes))
        costs.add_roll(choice, state, me)
    elif move.effect(Fx.PURSUES):
        hexes = floor.reachable(state, me, move)
        ways = (
            Target(f.key, f.name, targets.off_limits(me, f), floor.toward(hexes, f.at)) for f in targets.foes(state, me)
        )
        targets.aim(choice, me, tuple(ways))
    elif state.floor and move.move and move.move.total:
        choice.hexes = floor.reachable(state, me, move)
        ways = (Target(f.key, f.name, None, floor.toward(choice.hexes, f.at)) for f in targets.foes(state, me))
        if foes_ahead := tuple(ways):
            targets.aim(choice, me, foes_ahead).target_optional = True


def _perform(bout: Bout, action: Action, choice: Choice) -> None:
    key, move = action.by, choice.maneuver
    assert move
    let_go(bout, key)
    costs.pay(bout, key, choice)
    if move.effect(Fx.TAUNTS):
        _taunt(bout, action, choice, move)
    else:
        hexes = floor.pace(bout.state, bout[key], move) if move.kind == "movement" and not bout.state.floor else 0
        resets, is_super = bool(move.effect(Fx.RESETS_DEFENSE)), move.tier == "super"
        bout.emit(
            kinds.USES.of(
                {
                    "who": key,
                    "move": move.name,
                    "cost": str(choice.cost),
                    "hexes": hexes,
                    "resets": resets,
                    "is_super": is_super,
                }
            ),
        )
        floor.walk(bout, key, choice.way)
    if move.effect(Fx.JUMP):
        bout.set(key, jump=move.key, pursuing=choice.target if move.effect(Fx.PURSUES) else None)
    take_effect(bout, action, choice)


def take_effect(bout: Bout, action: Action, choice: Choice) -> None:
    key, move = action.by, choice.maneuver
    assert move
    bout.gain_super(key, move.effect(Fx.GAINS_SUPER) + move.effect(Fx.SUPER_PER_AP) * choice.cost.ap, move.name)
    if rounds := move.effect(Fx.BURN_ROUNDS):
        until = bout.state.round + rounds - 1
        burn = Modifier(move.name, until, damage=move.effect(Fx.BURN_DAMAGE), enhances_supers=True)
        bout.set(key, modifiers=(*(m for m in bout[key].modifiers if m.name != burn.name), burn))
        bout.emit(kinds.MODIFIER.of({"who": key, "modifier": burn.name, "until": until, "summary": burn.summary}))
    if bonus := move.effect(Fx.BONUS_AP):
        bonus += choice.amount.chosen(action) if choice.amount else 0
        bout.set(key, bonus_ap=bout[key].bonus_ap + bonus)
        bout.emit(kinds.BONUS_AP.of({"who": key, "amount": bonus}))


def _taunt(bout: Bout, action: Action, choice: Choice, move: Move) -> None:
    key, victim = action.by, choice.target
    assert victim
    assert choice.av
    reveal(bout, key)
    roll = bout.roll(key, "taunt", choice.av, action.dig)
    bout.emit(
        kinds.TAUNTS.of({"who": key, "on": victim, "move": move.name, "cost": str(choice.cost), "roll": roll.told()})
    )
    will, times = bout.state.entrant(victim).rank("will"), move.effect(Fx.TAUNTS)
    nerve = Sum.of(Part(f"Will {will} × {times}" if times > 1 else f"Will {will}", will * times))
    bout.update(contest=Contest("taunt", ContestCheck(key, choice.av, roll), ContestCheck(victim, nerve), use=move.key))


USE = Verb(_offer, _perform, _keys, _extras)
