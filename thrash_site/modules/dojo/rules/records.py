"""What the Dojo keeps in a fight, and the look-ups that all of its parts share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from campaigns.rulebook import Sum
from combat.engine import Fighter, State, targets
from combat.engine.bout import Bout
from combat.engine.gm import MOST_ON_A_GAUGE
from combat.engine.hexes import Hex, distance
from combat.engine.plugins import FightPlugin
from combat.engine.records import Record

from . import ID
from .effects import Gift
from .facts import facts_of
from .schema import Ailment

Size = Annotated[int, Field(ge=0, le=9999)]
EffectKind = Literal[
    "opening",  # `size` AV and `also` Success Points on the next attack
    "insight",  # `size` AV against `foe`
    "contact",  # the same, while both stay at `places`
    "seam",  # `size` of `foe`'s hardening is ignored
    "breath",  # `size` on the next roll
    "rise",  # `what`, an attribute or an art, is `size` higher
    "haste",  # Move and AP gain are `size` times as much
    "spent",  # no AP gain
    "gathering",  # the next turn is lost, and brings a rise of `size` for `also` rounds
    "resting",  # the next turn is lost
    "roots",  # `size` on checks, and `also` hexes less knock-back
    "shield",  # one attack may be avoided
    "catch",  # `foe` cannot use the weapon `what`
    "numb",  # the limb `what`
    "used",  # `what` cannot be done again
]


@dataclass(frozen=True)
class Effect(Record):
    """A timed effect on a fighter."""

    kind: EffectKind
    name: str = ""  # on their card, and in sums
    size: Size = 0
    also: Size = 0
    what: str = ""
    source: str = ""  # the id of the form or art
    foe: str | None = None
    places: tuple[Hex | None, Hex | None] | None = None
    since: int = 0  # its first round
    until: int | None = None  # and its last


@dataclass(frozen=True)
class CurrentAttack(Record):
    """What the Dojo has noted about the attack that a fighter is making."""

    points: Size = 0
    lethal: bool = False
    die: Size = 0  # that its form or art rolled beside the attack
    first_landed: bool = False


@dataclass(frozen=True)
class DojoFighter(Record):
    effects: tuple[Effect, ...] = ()
    swing: CurrentAttack = CurrentAttack()
    attacks: Literal["none", "some", "over"] = "none"  # on this turn
    stunned: bool = False
    bleeding: Size = 0
    soaked: Size = 0  # by Iron Will, and not yet paid for
    let_go: bool = False
    gravely_wounded: bool = False
    inhuman: bool = False
    fires_bullets: bool = False


@dataclass(frozen=True)
class PendingCheck(Record):
    """A check that is due or under way. An ailment follows if `who` fails it, and anything else if they pass."""

    who: str
    other: str  # who forced it, or whom it is against
    name: str  # of the form or art
    then: Ailment | Literal["break", "drain", "feat"]
    needs: int = 0
    penalty: Size = 0
    what: str = ""  # a limb, a weapon, an art to feed, or the feat's `Action.use`
    size: Size = 0
    rounds: Size = 0
    lethal: bool = False
    source: str = ""  # the art that is rolled


@dataclass(frozen=True)
class PendingChecks(Record):
    due: tuple[PendingCheck, ...] = ()
    under_way: PendingCheck | None = None


class DojoRecords(FightPlugin[DojoFighter, PendingChecks]):
    id = ID
    own_shape = DojoFighter
    shared_shape = PendingChecks

    def effects(self, state: State, me: Fighter, *kinds: EffectKind) -> Iterator[Effect]:
        """The effects of these kinds, or of all, that are in force now."""
        for effect in self.own(me).effects:
            lasts = effect.since <= state.round <= (state.round if effect.until is None else effect.until)
            if lasts and (effect.kind in kinds or not kinds):
                yield effect

    def has(self, state: State, me: Fighter, kind: EffectKind, what: str = "") -> bool:
        return any(effect.what == what for effect in self.effects(state, me, kind))

    def add(self, bout: Bout, key: str, effect: Effect) -> None:
        """Add an effect, in place of any like it."""
        self.drop(bout, key, lambda old: _identity(old) == _identity(effect))
        self.keep(bout, key, effects=(*self.own(bout[key]).effects, effect))

    def drop(self, bout: Bout, key: str, ends: Callable[[Effect], object]) -> None:
        if any(map(ends, effects := self.own(bout[key]).effects)):
            self.keep(bout, key, effects=tuple(effect for effect in effects if not ends(effect)))

    def rise(self, state: State, me: Fighter, what: str) -> int:
        return sum(effect.size for effect in self.effects(state, me, "rise") if effect.what == what)

    def attribute(self, state: State, me: Fighter, name: str) -> int:
        return state.entrant(me.key).rank(name) + self.rise(state, me, name)

    def rank(self, state: State, me: Fighter, art: str) -> int:
        skill = facts_of(state, me.key).skills.get(art)
        return skill.rank + self.rise(state, me, art) if skill else 0

    def gift(self, state: State, me: Fighter, gift: Gift) -> int:
        skills = facts_of(state, me.key).skills.items()
        return sum(skill.gifts[gift].at(self.rank(state, me, id)) for id, skill in skills if gift in skill.gifts)

    def is_a_master(self, state: State, me: Fighter) -> bool:
        return any(self.rank(state, me, id) >= state.rules["dojo-lethal-rank"] for id in facts_of(state, me.key).arts)

    def can_soak(self, state: State, me: Fighter) -> int:
        own = self.own(me)
        return 0 if own.let_go else max(0, min(MOST_ON_A_GAUGE, self.gift(state, me, Gift.SOAK)) - own.soaked)

    def lift(self, state: State, me: Fighter, move: str | None) -> tuple[int, int, int]:
        """What their rises add to a move's AV, damage and Move."""
        facts, gains = facts_of(state, me.key), [(0, 0, 0)]
        for what in dict.fromkeys(effect.what for effect in self.effects(state, me, "rise")):
            is_deadly = what in facts.skills and Gift.DEADLY in facts.skills[what].gifts
            rise = f"{'rank' if is_deadly else what}+{self.rise(state, me, what)}"
            gains.append(facts.lifts.get(rise, {}).get(move or "", (0, 0, 0)))
        av, damage, hexes = map(sum, zip(*gains, strict=True))
        return av, damage, hexes


def _identity(effect: Effect) -> object:
    return effect.kind, effect.source, effect.what, effect.foe


DOJO = DojoRecords()


def adjacent(me: Fighter, other: Fighter) -> bool:
    """Without a map, everyone is."""
    return not (me.at and other.at) or distance(me.at, other.at) <= 1


def foes_beside(state: State, me: Fighter) -> list[Fighter]:
    return [foe for foe in targets.foes(state, me) if adjacent(me, foe) and not targets.off_limits(me, foe)]


def share_of(label: str, whole: Sum | None) -> int:
    """What the parts with this label add to a sum."""
    return sum(part.value for part in whole.parts if part.text.rpartition(" ")[0] == label) if whole else 0
