"""What the duel screen draws."""

from dataclasses import dataclass

from combat.engine import Fighter, State, Viewer

from . import flow, records
from .records import DUEL, DuelEvent, DuelRoll, Stage
from .weapons import DuelWeapon

_STANCES = {"proper": "Proper grip", "loose": "Loose grip", "tend": "Tending", None: "Undeclared"}


@dataclass(frozen=True)
class DuellistCard:
    name: str
    weapon: DuelWeapon
    stance: str
    pose: str  # "resting", "set", "poised" for an opening, or "leading"
    throw: DuelRoll | None
    won: bool  # the latest roll
    ki_spent: int
    health_after: int | None  # on its usual scale, for those who may know


@dataclass(frozen=True)
class DuelScene:
    stage: Stage
    beat: DuelEvent
    corners: tuple[DuellistCard, ...]  # the viewer's own first


def scene(state: State, viewer: Viewer) -> DuelScene:
    duel, beat = DUEL.shared(state), DUEL.shared(state).beat
    rolled = {me.key: _control(state, me, die) for me in state.fighters.values() if (die := DUEL.own(me).control)}
    declaring = duel.stage == "declare" and not beat.number  # later rounds keep the last blow in view meanwhile
    tied = beat.title == "Control" and beat.by is None
    if rolled or declaring or (duel.stage == "control" and not tied):
        beat = DuelEvent(0, "Declare" if declaring else "Control", throws=rolled)
    near_first = sorted(state.fighters.values(), key=lambda me: me.key not in viewer.fighters)
    return DuelScene(duel.stage, beat, tuple(_corner(state, me, beat, viewer) for me in near_first))


def _control(state: State, me: Fighter, die: int) -> DuelRoll:
    return DuelRoll(die, records.control_bonus(state, DUEL.own(me), DUEL.own(records.foe_of(state, me))).total)


def _corner(state: State, me: Fighter, beat: DuelEvent, viewer: Viewer) -> DuellistCard:
    own = DUEL.own(me)
    opening, leads = records.opening_of(state, own), state.turn == me.key
    shows_health = state.over and (me.health_shown == "exact" or viewer.plays(me.key))
    return DuellistCard(
        name=me.name,
        weapon=own.weapon,
        stance="In control" if leads else opening.name if opening else _STANCES[own.grip],
        pose="leading" if leads else "poised" if opening else "set" if own.grip == "proper" else "resting",
        throw=beat.throws.get(me.key),
        won=beat.by == me.key,
        ki_spent=own.ki_spent,
        health_after=flow.health_afterwards(state, me.key) if shows_health else None,
    )
