"""What a duel keeps, and the sums that its choices, its odds and its outcomes share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, cast

from campaigns.rulebook import Part, Sum
from combat.engine import Fighter, State
from combat.engine.plugins import FightPlugin
from combat.engine.records import Record

from . import ID
from .settings import Settings
from .techniques import PLAIN_PARRY, PLAIN_STRIKE, Technique, Timing, every
from .weapons import FISTS, DuelWeapon

CONTROL_DIE, STRIKE_DIE, BLEED_DIE = 12, 6, 4
Stage = Literal["between", "declare", "control", "strikes"]
Grip = Literal["proper", "loose", "tend"]


@dataclass(frozen=True)
class Duellist(Record):
    strength: int = 0
    full_strikes: int = 1
    full_guard: int = 0
    weapon: DuelWeapon = FISTS
    trained: bool = True
    unknown: tuple[str, ...] = ()
    bleeding: bool = False
    ready: Mapping[str, int] = field(default_factory=dict)  # the first round in which a technique can be used again
    ki_spent: int = 0
    drew: bool = False  # has used their weapon
    # This round's:
    strikes: int = 0
    guard: int = 0
    grip: Grip | None = None
    opening: str | None = None
    control: int | None = None  # the die, until both are in


@dataclass(frozen=True)
class DuelRoll:
    die: int
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.die + self.bonus


@dataclass(frozen=True)
class DuelEvent:
    """The latest roll for control, strike or parry, kept for the duel screen."""

    number: int = 0
    title: str = ""
    verdict: str = ""
    by: str | None = None  # who had the better of it
    cuts: bool = False
    sides: int = CONTROL_DIE
    throws: Mapping[str, DuelRoll] = field(default_factory=dict)


@dataclass(frozen=True)
class Pending:
    """A strike that waits for its parry."""

    use: str | None
    throw: DuelRoll


@dataclass(frozen=True)
class Duel(Record):
    """The duel's own record. Whoever has control has the state's `turn`."""

    stage: Stage = "between"
    pending: Pending | None = None
    wounded: str | None = None  # who has to roll for bleeding
    attacks: int = 0  # this round
    beat: DuelEvent = DuelEvent()


class DuelRecords(FightPlugin[Duellist, Duel]):
    id = ID
    own_shape = Duellist
    shared_shape = Duel


DUEL = DuelRecords()


def foe_of(state: State, me: Fighter) -> Fighter:
    return next(other for other in state.fighters.values() if other.key != me.key)


def techniques(state: State) -> dict[str, Technique]:
    return every(state.rules.__getitem__, cast(Settings, state.rules.settings[ID]).techniques)


def known(state: State, me: Fighter, timing: Timing) -> list[str]:
    own = DUEL.own(me)
    return [id for id, it in techniques(state).items() if own.trained and it.timing == timing and id not in own.unknown]


def strike_of(state: State, use: str | None) -> Technique:
    return techniques(state)[use] if use else PLAIN_STRIKE


def parry_of(state: State, use: str | None) -> Technique:
    return techniques(state)[use] if use else PLAIN_PARRY


def opening_of(state: State, own: Duellist) -> Technique | None:
    return techniques(state)[own.opening] if own.opening else None


def control_bonus(state: State, own: Duellist, other: Duellist) -> Sum:
    """The bonus on the roll for control. Someone who has yet to declare is taken to grip as well as they can."""

    def is_set(each: Duellist) -> bool:
        return each.weapon.is_real and (each.grip == "proper" if each.grip else each.trained)

    bonus = Sum.of().plus("better grip", state.rules["blade-grip-bonus"] * (is_set(own) and not is_set(other)))
    opening = opening_of(state, own)
    return bonus.plus(opening.name, opening.control) if opening else bonus


def strike_bonus(me: Fighter) -> int:
    return sum(modifier.av for modifier in me.modifiers)


def parry_bonus(state: State, me: Fighter, strike: Technique, parry: Technique = PLAIN_PARRY) -> int:
    parts = (strike, parry, opening_of(state, DUEL.own(me)), *me.modifiers)
    return sum(part.defense for part in parts if part)


def can_parry(me: Fighter) -> bool:
    return DUEL.own(me).guard > 0 and not me.barred("defend")


def harm(me: Fighter, technique: Technique) -> Sum | None:
    """The damage of a technique, or None if it is not meant to take Health."""
    own = DUEL.own(me)
    if technique.cut == "none" and not technique.damage:
        return None
    damage = {
        "none": Sum.of(),
        "half": Sum.of(Part(f"Strength {own.strength} ÷ 2", own.strength // 2)),
        "full": Sum.of(Part.named("Strength", own.strength)).plus(own.weapon.name, own.weapon.points),
    }[technique.cut].plus(technique.name, technique.damage)
    for modifier in me.modifiers:
        damage = damage.plus(modifier.name, modifier.damage)
    return damage.at_least(0)
