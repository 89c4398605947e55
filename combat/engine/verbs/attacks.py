"""Attacking: the first hit, the hits that follow, and taking one back."""

from collections.abc import Iterator
from typing import Unpack

from campaigns.rulebook import FighterEffect, Sum
from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move, Option
from combat.engine import costs, floor, kinds, targets
from combat.engine.actions import DISARM, ENHANCE_MOVE, Action
from combat.engine.bout import Bout
from combat.engine.choice import Amount, Choice, Extra, Group, Verb
from combat.engine.conditions import let_go, reveal
from combat.engine.dice import D10, Roll
from combat.engine.frozen import replace
from combat.engine.kit import Bonus
from combat.engine.plugins import active_plugins
from combat.engine.state import Attack, Exchange, Fighter, State

from . import weapons


def attack_keys(state: State, me: Fighter) -> list[str]:
    """A weapon that is not the fighter's own shows only while they hold it."""
    kit = state.kit(me.key)
    return [key for key in kit.attacks if key not in kit.borrowed or key in me.hands]


def cannot_attack(state: State, me: Fighter) -> str | None:
    if me.prone and floor.hampered_by_prone(state, me):
        return "you are prone"
    return "you are held" if state.holder_of(me.key) else me.barred("act")


def option_extra(option: Option) -> Extra:
    change = option.change
    numbers = {"AP": change.ap, "Ki": change.ki, "Super": change.super, "AV": change.av, "damage": change.damage}
    words = [f"{n:+} {unit}".replace("-", "−") for unit, n in (numbers | {"Move": change.move}).items() if n]
    return Extra(option.id, option.name, ", ".join([*words, *(e.describe(n) for e, n in change.effects.items() if n)]))


def attack_extras(state: State, me: Fighter, use: str | None, *, countering: bool = False) -> Iterator[Extra]:
    move = state.kit(me.key).moves[use or ""]
    for option in move.options:
        if countering or not option.change.effects.get(Fx.COUNTER_ONLY):
            yield option_extra(option)
    if any(foe.hands for foe in targets.foes(state, me)):
        yield Extra(DISARM, "Disarm", "no damage; a hit may knock their weapon away")
    boosts = state.effect(me.key, FighterEffect.SUPER_BOOSTING)
    if state.floor and (boosts or any(modifier.enhances_supers for modifier in me.modifiers)):
        yield Extra(ENHANCE_MOVE, "Enhance Move", "Super Enhancements add to Move, not to AV")


def boosting(state: State, me: Fighter, move: Move) -> Amount | None:
    """The Super Enhancements that the fighter can afford on this move, if any."""
    step = state.effect(me.key, FighterEffect.SUPER_BOOSTING)
    if step <= 0 or not move.super.total:
        return None
    most = (me.super + costs.desperation(state, me) - move.super.total) // step
    return Amount(f"Super Enhancements, at {step} Super each", 0, most, 0) if most > 0 else None


def bonuses_for(state: State, me: Fighter, action: Action, boosts: int) -> tuple[Bonus, ...]:
    kit, rules = state.kit(me.key), state.rules
    move = kit.moves[action.use or ""]
    bonuses = [Bonus(m.name, m.av, m.damage) for m in me.modifiers if m.av or m.damage]
    if me.jump:
        jump = kit.moves[me.jump]
        bonuses.append(Bonus(jump.name, jump.effect(Fx.JUMP_AV), jump.effect(Fx.JUMP_DAMAGE), aerial=True))
    if move.tier == "super":
        boosts += sum(modifier.enhances_supers for modifier in me.modifiers)
    if boosts:
        edge, damage = boosts * rules["enhancement-bonus"], boosts * rules["enhancement-damage"]
        av, hexes = (0, edge) if ENHANCE_MOVE in action.add else (edge, 0)
        bonuses.append(Bonus("Super Enhancement", av, damage, hexes))
    if move.weapon and move.weapon in me.hands[1:] and not state.effect(me.key, FighterEffect.AMBIDEXTROUS):
        bonuses.append(Bonus("off hand", -rules["off-hand-penalty"]))
    for plugin in active_plugins(state):
        bonuses += plugin.bonuses(state, me, action, move)
    return tuple(bonuses)


def attack_choice(state: State, me: Fighter, action: Action, group: Group) -> tuple[Choice, Move, int]:
    """What attacks, counters and defensive combos share. Also gives the first hit, and the Super for boosts."""
    kit, use = state.kit(me.key), action.use or ""
    amount = boosting(state, me, kit.variant(use, action.add))
    boosts = amount.chosen(action) if amount else 0
    move = kit.variant(use, action.add, bonuses_for(state, me, action, boosts))
    hits = move.hits
    hit = hits[0] if hits else move
    choice = costs.move_choice(state, me, action, move, group)
    choice.amount, choice.av, choice.damage = amount, hit.av, Sum(0) if DISARM in action.add else hit.damage
    choice.unless(cannot_attack(state, me)).unless(weapons.lacks_weapon(state, me, move))
    return choice, hit, boosts * state.effect(me.key, FighterEffect.SUPER_BOOSTING)


def attack_die(choice: Choice, state: State, me: Fighter) -> Choice:
    """Give the choice its d10, unless the fighter has kept one from an attack that was taken back."""
    if me.kept_die and choice.av:
        choice.most_dig = costs.most_dig(state, me, choice.av.total + me.kept_die.face)
        choice.notes += (f"your die stays at {me.kept_die.face}",)
        return choice
    return costs.add_roll(choice, state, me)


def declare(bout: Bout, action: Action, choice: Choice, target: str) -> Attack:
    """Pays for an attack. Its bonuses are fixed here, for all of its hits."""
    me = bout[action.by]
    bonuses = bonuses_for(bout.state, me, action, choice.amount.chosen(action) if choice.amount else 0)
    bonuses += choice.bonuses
    costs.pay(bout, me.key, choice)
    assert choice.maneuver
    weapons.draw_for(bout, me.key, choice.maneuver)
    return Attack(me.key, target, target, me.key, action.use or "", action.add, bonuses, spent=_spent(choice))


def _spent(choice: Choice) -> tuple[tuple[str, int], ...]:
    return tuple((spend.id, spend.chosen) for spend in choice.spends if spend.chosen) if choice.spends else ()


def roll_attack(
    bout: Bout,
    kind: kinds.Kind[kinds.Attack],
    attack: Attack,
    choice: Choice,
    dig: int,
    **data: Unpack[kinds.CounterOptions],
) -> Roll:
    state, key = bout.state, attack.by
    assert choice.av
    if kept := bout[key].kept_die:
        bout.set(key, kept_die=None)
        roll = bout.dig(key, Roll(choice.av, (kept,)), dig)
    else:
        roll = bout.roll(key, "attack", choice.av, dig)
    move = state.move_of(attack)
    told: kinds.Attack = {
        "who": key,
        "on": attack.target,
        "move": move.name,
        "hit": state.hit_of(attack).name,
        "number": attack.number,
        "add_ons": [option.name for option in move.options if option.id in attack.add],
        "disarms": DISARM in attack.add,
        "is_super": move.tier == "super",
        "cost": str(choice.cost),
    }
    if "partial" in data:
        told["partial"] = data["partial"]
    if kind == kinds.ATTACK and bout.rules.hidden_totals and attack.target in state.fighters:
        bout.emit(kind.of(told), secret={"roll": roll.told()})
    else:
        told["roll"] = roll.told()
        bout.emit(kind.of(told))
        reward_a_ten(bout, key, roll)
    return roll


def reward_a_ten(bout: Bout, key: str, roll: Roll) -> None:
    """Give the Super that a rolled 10 earns a fighter with that effect."""
    if any(die.face == D10 for die in roll.dice):
        bout.gain_super(key, bout.state.effect(key, FighterEffect.SUPER_ON_TEN), "a perfect 10")


def move_into_reach(bout: Bout, action: Action, choice: Choice) -> None:
    """Move the attacker to the chosen hex, or else by the shortest way into reach."""
    floor.walk(bout, action.by, choice.way)


def _repeats_hold(me: Fighter, use: str | None, target: str | None) -> bool:
    return bool(me.hold and (me.hold.use, me.hold.on) == (use, target))


def _offer(state: State, me: Fighter, action: Action) -> Choice:
    base = state.kit(me.key).moves[action.use or ""]
    choice, hit, more_super = attack_choice(state, me, action, "super" if base.tier == "super" else "attack")
    assert choice.maneuver
    if me.jump and not (base.posture == "aerial" or base.effect(Fx.OFF_A_JUMP)):
        choice.unless("it cannot be done in the air")
    if hit.effect(Fx.COUNTER_ONLY):
        choice.unless("it is only for countering")
    reason, choice.reason = choice.reason, None
    no_target = targets.aim(choice, me, targets.attack_targets(state, me, hit)).reason
    choice.reason = reason
    discount = state.rules["hold-repeat-discount"] if _repeats_hold(me, action.use, choice.target) else 0
    costs.charge(choice, state, me, costs.price(state, me, choice.maneuver, more_ap=-discount, more_super=more_super))
    if choice.target:
        choice.hexes = floor.approaches(state, me, hit, choice.target) or {}
    return attack_die(choice.unless(no_target), state, me)


def _perform(bout: Bout, action: Action, choice: Choice) -> None:
    key, target = action.by, choice.target
    assert target
    before = None if bout[key].hidden or choice.check or _spent(choice) else bout[key]
    if not (choice.keeps_hold or _repeats_hold(bout[key], action.use, target)):
        let_go(bout, key)
    attack = declare(bout, action, choice, target)
    move_into_reach(bout, action, choice)
    reveal(bout, key)
    bout.set(key, target=target)
    bout.update(exchange=Exchange(_roll_hit(bout, attack, choice, action.dig), "answer", before=before))


def _roll_hit(bout: Bout, attack: Attack, choice: Choice, dig: int) -> Attack:
    roll = roll_attack(bout, kinds.ATTACK, attack, choice, dig)
    splash = targets.caught_in_area(bout.state, bout[attack.by], bout.state.hit_of(attack), attack.aim)
    return replace(attack, roll=roll, splash=splash)


def _offer_next(state: State, me: Fighter, action: Action) -> Choice:
    assert state.exchange
    attack = state.exchange.attack
    hit = state.hit_of(attack)
    choice = Choice(action, f"Hit {attack.number}: {hit.name}", "roll", av=hit.av, maneuver=hit)
    choice.damage = state.damage_of(attack)
    choice.hexes = floor.approaches(state, me, hit, attack.target) or {}
    return attack_die(choice, state, me)


def _perform_next(bout: Bout, action: Action, choice: Choice) -> None:
    move_into_reach(bout, action, choice)
    attack = _roll_hit(bout, bout.exchange.attack, choice, action.dig)
    bout.update_exchange(attack=attack, stage="answer")


def _can_take_back(state: State, me: Fighter) -> tuple[None, ...]:
    before = state.exchange and not state.contest and state.exchange.before
    return (None,) if before and before.key == me.key else ()


def _offer_take_back(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Take it back", "other", detail="Your next attack keeps this die.", minor=True)


def _take_back(bout: Bout, action: Action, choice: Choice) -> None:
    me, before, roll = bout[action.by], bout.exchange.before, bout.exchange.attack.roll
    assert before
    assert roll
    bout.put(replace(before, destiny=me.destiny, rolls=me.rolls, orders=me.orders, kept_die=roll.dice[0]))
    bout.update(exchange=None)
    bout.emit(kinds.TAKEN_BACK.of({"who": me.key}))
    if roll.dug:
        bout.spend_destiny(me.key, -roll.dug // bout.rules["dig-bonus"], "Attack taken back")


ATTACK = Verb(_offer, _perform, attack_keys, attack_extras)
NEXT_HIT = Verb(_offer_next, _perform_next)
TAKE_BACK = Verb(_offer_take_back, _take_back, _can_take_back)
