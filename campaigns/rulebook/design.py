"""The construction table: how far a maneuver or an upgrade is from a plain one, against what its tier allows.

It advises and never forbids. An enhancement counts as soon as part of it is taken; a drawback only when all of it is.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .effects import MoveEffect
from .formula import Formula
from .labels import sentence
from .schema import Change, Entry, Maneuver, Upgrade

_ATTACK_ALLOWS = {"basic": 1, "support": 1, "special": 3, "super": 4}
_PLAIN_AP, _PLAIN_DAMAGE, _PLAIN_MOVE, _PLAIN_TRAVEL = 4, 4, 2, 3
_VERY_FAST = 2
_KI_COST, _SUPER_COST = 5, 10
_POINTS = {
    **{effect: 1 for effect in MoveEffect if effect.startswith("counters-")},
    MoveEffect.KNOCK_DOWN: 1,
    MoveEffect.KNOCK_BACK: 1,
    MoveEffect.HOLD: 1,
    MoveEffect.ENDS_PRONE: -1,
    MoveEffect.LASTS_ROUND: 1,
    MoveEffect.RESETS_DEFENSE: 1,
    MoveEffect.JUMP: 1,
}
_PART_OF_THE_BASE = (MoveEffect.BLOCK, MoveEffect.DODGE, MoveEffect.JUMP_DAMAGE, MoveEffect.EX)


@dataclass(frozen=True, slots=True)
class DesignItem:
    name: str
    points: int  # an enhancement is above 0, a drawback below


@dataclass(frozen=True, slots=True)
class Design:
    items: tuple[DesignItem, ...]
    allowed: int
    allowed_for: str  # "a special attack"
    warnings: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(item.points for item in self.items)

    @property
    def over(self) -> int:
        return max(0, self.total - self.allowed)

    @property
    def spare(self) -> int:
        return max(0, self.allowed - self.total)


def appraise(entry: Entry) -> Design | None:
    """None for what the table does not cover, such as a combo or an edge."""
    if isinstance(entry, Upgrade):
        return _addition(entry.changes[-1], 1, "an upgrade")
    if not isinstance(entry, Maneuver):
        return None
    match entry.kind:
        case "attack":
            return _attack(entry)
        case "defense":
            return _defense(entry)
        case "movement":
            return _movement(entry)
        case "template":
            return _addition(entry.changes[-1], int(entry.tier in ("special", "super")), f"a {entry.tier} template")
    return None


def _attack(attack: Maneuver) -> Design:
    items = (
        *_scale(_PLAIN_AP - attack.ap, ("Fast", 1), ("Slow", 1)),
        *_accuracy(_flat(attack.av)),
        *_power(_flat(attack.damage) - _PLAIN_DAMAGE),
        *_footwork(attack.move, _PLAIN_MOVE),
        *([DesignItem("Ranged", 2)] if (attack.range or 0) > 1 else []),
        *_effects(attack.effects),
        *_costs(attack.ki, attack.super),
    )
    warnings = (*_attack_warnings(attack), *_unpriced(attack.effects))
    return Design(items, _ATTACK_ALLOWS[attack.tier], f"a {attack.tier} attack", warnings)


def _attack_warnings(attack: Maneuver) -> Iterator[str]:
    if attack.tier == "super" and attack.super < _SUPER_COST:
        yield f"A super must cost {_SUPER_COST} Super."
    if attack.tier == "super" and attack.ap < _PLAIN_AP:
        yield f"A super may not be Fast: it costs at least {_PLAIN_AP} AP."
    elif _PLAIN_AP - attack.ap > _VERY_FAST:
        yield f"Even a Very Fast attack costs {_PLAIN_AP - _VERY_FAST} AP."
    if _weight(attack.av) > 2:
        yield "Its Action Value adds more than one proficiency and one technique, which the table does not price."
    if _weight(attack.damage) > 0.5:
        yield "Its damage adds more than half of one attribute, which the table does not price."


def _defense(defense: Maneuver) -> Design:
    plain_av = int(MoveEffect.BLOCK in defense.effects)
    items = (
        *_accuracy(_flat(defense.av) - plain_av),
        *(item for item in _footwork(defense.move, _PLAIN_MOVE) if item.points > 0),
        *_effects(defense.effects),
        *_costs(defense.ki, defense.super),
    )
    warnings = list(_unpriced(defense.effects))
    if not {MoveEffect.BLOCK, MoveEffect.DODGE} & defense.effects.keys():
        warnings.append("A defence starts as a block or a dodge, and this is neither.")
    return Design(items, defense.ap, f"a defence of {defense.ap} AP", tuple(warnings))


def _movement(movement: Maneuver) -> Design:
    items = (
        *_scale(_flat(movement.move) - _PLAIN_TRAVEL, ("Swift", 3), ("Short", 3)),
        *_effects(movement.effects),
        *_costs(movement.ki, movement.super),
    )
    return Design(items, movement.ap - 1, f"movement of {movement.ap} AP", tuple(_unpriced(movement.effects)))


def _addition(change: Change, allowed: int, allowed_for: str) -> Design:
    items = (
        *_scale(-change.ap, ("Fast", 1), ("Slow", 1)),
        *_accuracy(change.av),
        *_power(change.damage),
        *_scale(max(change.move, -1), ("Swift", 3), ("Short", 1)),
        *([DesignItem("Ranged", 2)] if (change.reach or 0) > 1 else []),
        *_effects(change.effects),
        *_costs(change.ki, change.super),
    )
    return Design(items, allowed, allowed_for, tuple(_unpriced(change.effects)))


def _flat(formula: Formula | None) -> int:
    return sum(term.times for term in formula.terms if not term.name) if formula else 0


def _weight(formula: Formula | None) -> float:
    """How many whole ranks it adds."""
    return sum(term.times / term.over for term in formula.terms if term.name) if formula else 0


def _scale(gain: int, enhancement: tuple[str, int], drawback: tuple[str, int]) -> Iterator[DesignItem]:
    name, step = enhancement if gain > 0 else drawback
    if points := -(-gain // step):
        yield DesignItem(name, points)


def _accuracy(gain: int) -> Iterator[DesignItem]:
    return _scale(gain, ("Accurate", 2), ("Inaccurate", 2))


def _power(gain: int) -> Iterator[DesignItem]:
    return _scale(gain, ("Powerful", 4), ("Weak", 3))


def _footwork(move: Formula | None, plain: int) -> Iterator[DesignItem]:
    if _weight(move) > 0 or _flat(move) > plain:
        yield DesignItem("Swift", 1)
    elif _flat(move) < plain:
        yield DesignItem("Short", -1)


def _costs(ki: int, super: int) -> Iterator[DesignItem]:
    if ki >= _KI_COST:
        yield DesignItem("Ki cost", -1)
    if super >= _SUPER_COST:
        yield DesignItem("Super cost", -2)


def _effects(effects: Mapping[MoveEffect, object]) -> Iterator[DesignItem]:
    for effect, amount in effects.items():
        if effect in _POINTS and str(amount) != "0":
            heavy = effect is MoveEffect.KNOCK_BACK and str(amount) != "1"
            yield DesignItem(sentence(effect.describe(amount)), 2 if heavy else _POINTS[effect])


def _unpriced(effects: Mapping[MoveEffect, object]) -> Iterator[str]:
    for effect, amount in effects.items():
        if effect not in _POINTS and effect not in _PART_OF_THE_BASE:
            yield f"The table has no price for “{effect.describe(amount)}”: judge it yourself."
