"""Working out and dealing the damage and effects of a hit."""

from typing import Any, Unpack, overload

from campaigns.rulebook import FighterEffect, Sum
from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move

from . import kinds
from .actions import DISARM
from .blow import Blow, Outcome
from .bout import Bout
from .conditions import break_holds, defer_fall, fall_of, hurt, let_go
from .frozen import replace
from .plugins import active_plugins
from .state import Attack, Hold, State


def is_energy(hit: Move) -> bool:
    return hit.type == "ki" and not hit.effect(Fx.PHYSICAL)


def cost_super(state: State, attack: Attack) -> bool:
    """Whether the move costs Super on the sheet, whatever Desperation took off."""
    return state.move_of(attack).super.total > 0


def soaked(state: State, key: str, hit: Move, damage: Sum, points: int) -> Sum:
    """The damage that is left after hardening. An attack that won by enough ignores hardening."""
    if points >= state.rules["hardening-beaten-at"]:
        return damage
    armor = state.effect(key, FighterEffect.AURA_HARDENING if is_energy(hit) else FighterEffect.BODY_HARDENING)
    return damage.plus("hardening", -min(armor, damage.total))


def chip_of(state: State, key: str, damage: Sum) -> Sum:
    """What gets through this fighter's block."""
    stamina = max(1, state.entrant(key).rank("stamina"))
    return Sum(0).plus(f"{damage.total} ÷ Stamina {stamina} =", damage.total // stamina)


def harm_of(state: State, attack: Attack) -> Sum:
    """The damage of the attack's current hit, before hardening. A disarm does none."""
    return Sum(0) if DISARM in attack.add else state.damage_of(attack)


def weigh(state: State, attack: Attack, points: int, kind: Outcome = "hit", *, punishes: bool = False) -> Blow:
    """The `Blow` that this attack would deal as a hit, or if blocked or defended, after the modules' changes."""
    on, damage = attack.target, harm_of(state, attack)
    if kind == "defended":
        damage = Sum(0)
    elif kind == "blocked":
        damage = chip_of(state, on, damage)
    elif punishes and DISARM not in attack.add:
        damage = damage.plus("failed partial counter", state.rules["partial-counter-damage"])
    left = soaked(state, on, state.hit_of(attack), damage, points if kind == "hit" else 0)
    return weighed(state, Blow(kind, on, attack.by, attack, points, damage.total - left.total, left))


def weighed(state: State, blow: Blow) -> Blow:
    """The blow after the modules' changes."""
    for plugin in active_plugins(state):
        plugin.weigh(state, blow)
    return blow


@overload
def deal(bout: Bout, blow: Blow, **data: Unpack[kinds.HitDetails]) -> None: ...
@overload
def deal(bout: Bout, blow: Blow, **data: Unpack[kinds.DefenseDetails]) -> None: ...
@overload
def deal(bout: Bout, blow: Blow, **data: Unpack[kinds.BlockDetails]) -> None: ...
@overload
def deal(bout: Bout, blow: Blow, **data: Unpack[kinds.MoveDetails]) -> None: ...
@overload
def deal(bout: Bout, blow: Blow, **data: Unpack[kinds.CrashDetails]) -> None: ...
def deal(bout: Bout, blow: Blow, **data: Any) -> None:
    """Take the blow's damage off Health, and add an event of its kind with these details."""
    kind: kinds.UntypedKind = kinds.Kind(blow.kind)
    if blow.text:
        data["text"] = blow.text
    if blow.buffer and blow.absorbed:
        data |= {"buffer": blow.buffer, "absorbed": blow.absorbed}
    if blow.kind == "defended" and not blow.damage.total:
        bout.tell(kind, blow.on, blow.by, **data)
    else:
        hurt(bout, blow.on, blow.damage.total, kind, blow.by, working=blow.damage.working, **data)
    for plugin in active_plugins(bout.state):
        plugin.struck(bout, blow)


def land_hit(bout: Bout, attack: Attack, points: int, *, punishes: bool = False, traded: bool = False) -> None:
    """Deal one hit's damage, then play its effects. `points` are its Success Points.

    `punishes` is for a partial counter that failed, `traded` for a tie in which the attacker is hit as well.
    """
    state, by, on = bout.state, attack.by, attack.target
    hit = state.hit_of(attack)
    assert attack.roll
    for plugin in active_plugins(state):
        points = plugin.success_points(state, attack, points)
    blow = weigh(state, attack, points, punishes=punishes)
    damage = blow.damage
    deal(
        bout,
        blow,
        move=hit.name,
        points=points,
        total=attack.roll.total,
        number=attack.number,
        is_super=state.move_of(attack).tier == "super",
    )
    if not cost_super(state, attack) or attack.reflected:
        bout.gain_super(by, state.effect(by, FighterEffect.SUPER_ON_HIT), "landing a hit")
    if state.audience and points >= bout.rules["showy-hit-points"]:
        bout.gain_super(by, state.effect(by, FighterEffect.SUPER_ON_SHOWY_HIT), "pleasing the crowd")
    if hit.effect(Fx.ENDS_PRONE) and not attack.reflected:
        defer_fall(bout, by, by, dives=True)
    if bout[on].out:
        return

    if damage.total:
        floors = punishes or bool(hit.effect(Fx.KNOCK_DOWN))
        if weight := hit.effect(Fx.KNOCK_BACK):
            might = state.entrant(attack.owner).rank(hit.feeds or "strength")
            force = attack.roll.total if punishes else points
            defer_knock_back(bout, on, by, attack.roll.total, force, might, heavy=weight > 1, floors=floors)
        elif floors:
            defer_fall(bout, on, by, down=True)
    _loosen_grip(bout, attack, hit, damage.total)
    _freeze(bout, on, by, hit.effect(Fx.FREEZE))
    if hit.effect(Fx.HOLD) and not (traded or attack.reflected):
        _take_hold(bout, attack, hit)


def defer_knock_back(
    bout: Bout, who: str, by: str, total: int, points: int, might: int, *, heavy: bool = False, floors: bool = False
) -> None:
    """Record a knock-back. Of several in one move the longest counts, and the others' knock-downs are final."""
    stamina = bout.state.entrant(who).rank("stamina")
    if heavy:
        hexes = min(points // bout.rules["heavy-knock-back-points"], might)
    else:
        hexes = min(points // bout.rules["light-knock-back-points"], might // 2)
    for plugin in active_plugins(bout.state):
        hexes = plugin.knock_back(bout.state, bout[who], hexes)
    floors = floors or points > (stamina // 2 if heavy else stamina)
    if not hexes and not floors:
        return
    earlier = fall_of(bout, who, by)
    if earlier.pushed_by is not None and earlier.hexes > hexes:
        defer_fall(bout, who, by, down=earlier.down or floors)
    else:
        down = earlier.down or earlier.push_floors
        defer_fall(bout, who, by, down=down, pushed_by=total, hexes=hexes, push_floors=floors, may_recover=True)


def hit_object(bout: Bout, attack: Attack) -> None:
    prop = bout.state.prop(attack.target)
    assert prop
    damage = harm_of(bout.state, attack)
    damage = damage.plus("Toughness", -min(prop.toughness, damage.total))
    damage_object(bout, prop.key, damage.total, attack.by, damage.working)


def damage_object(bout: Bout, key: str, damage: int, by: str, working: str = "") -> None:
    prop = bout.state.prop(key)
    assert prop
    left = max(0, prop.health - damage)
    bout.emit(kinds.OBJECT_HIT.of({"who": by, "on": key, "damage": damage, "left": left, "working": working}))
    dented = replace(prop, health=left, damage=prop.damage + damage)
    objects = (dented if other is prop else other for other in bout.state.objects)
    bout.update(objects=tuple(other for other in objects if other.health))


def _loosen_grip(bout: Bout, attack: Attack, hit: Move, damage: int) -> None:
    if not bout[attack.target].hands:
        return
    assert attack.roll
    move, rules = bout.state.move_of(attack), bout.rules
    grip = max(
        attack.roll.total if DISARM in attack.add else 0,
        rules["grip-super-tn"] if move.tier == "super" else 0,
        rules["grip-ex-tn"] if move.effect(Fx.EX) else 0,
        rules["grip-knock-back-tn"] if hit.effect(Fx.KNOCK_BACK) and damage else 0,
    )
    if grip > fall_of(bout, attack.target, attack.by).grip:
        defer_fall(bout, attack.target, attack.by, grip=grip)


def _freeze(bout: Bout, key: str, by: str, amount: int) -> None:
    if amount:
        lost = max(0, min(amount, bout[key].ap))
        left = bout[key].ap - lost
        bout.set(key, ap=left, frozen=left <= 0)
        bout.emit(kinds.FROZEN.of({"who": key, "amount": lost, "solid": left <= 0}))
        bout.afflict(key, by, "freeze")


def _take_hold(bout: Bout, attack: Attack, hit: Move) -> None:
    held = bout[attack.by].hold
    if bout[attack.by].out or (held and held.on == attack.target):
        return
    assert hit.av
    let_go(bout, attack.by)
    break_holds(bout, attack.target)
    until = bout.state.round + hit.effect(Fx.HOLD) - 1
    bout.set(attack.by, hold=Hold(attack.target, hit.key, hit.av, until))
    bout.emit(kinds.HOLDS.of({"who": attack.by, "on": attack.target}))
    bout.afflict(attack.target, attack.by, "hold")
