"""The shape of the Dojo's own catalogue tables, and reading them."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Amount, AnimationId, Change, Count, Entry, Frozen, Id, Line

from . import ID
from .effects import Gift, Knack, Twist

DANS = 7
MOST_IN_A_DAN = 12
ANY_KICK = "any-kick"  # in a dan, in place of a form
# A basic maneuver. "weapon" is the plain strike with each weapon that the fighter owns, and "jump" is every jump.
Base = Literal["punch", "kick", "throw", "weapon", "block", "dodge", "jump"]
Ailment = Literal["stun", "knock-down", "knock-out", "pain", "numb"]


class FormCheck(Frozen):
    """A check that a move forces on its target, and what failing it does."""

    level: Literal["easy", "plain", "hard"]
    penalty: Count = 0
    then: Ailment = "stun"
    when: Literal["hit", "both", "repeat", "undodged"] = "hit"


class Variant(Frozen):
    """A new move, made from a basic one."""

    on: tuple[Base, ...] = Field(min_length=1)
    animation: AnimationId | None = None
    change: Change = Change()
    ap: Count | None = None  # in place of the basic move's
    move: Count | None = None
    ranged: bool = False
    is_weapon: bool = False  # it counts as a weapon strike for other forms
    twists: dict[Twist, Count] = {}
    trial: FormCheck | None = None


class Habit(Frozen):
    """A change to a basic move itself, and to all that is made from it."""

    on: Base
    change: Change


class FeatScale(Frozen):
    """A number that follows an art's rank."""

    times: Count = 0
    over: Annotated[int, Field(ge=1)] = 1
    plus: Count = 0

    def at(self, rank: int) -> int:
        return rank * self.times // self.over + self.plus


FeatKind = Literal[
    "feint", "haste", "summon", "breathe", "study", "expose", "revive", "root", "shield", "heal", "convert", "focus"
]


class Feat(Frozen):
    """Something to do that is no maneuver. `feats.py` says what each kind makes of these numbers."""

    kind: FeatKind
    ap: Count | None = None  # None is a whole turn
    size: FeatScale = FeatScale()
    also: Count = 0
    needs: tuple[Count, ...] = ()  # target numbers


class FormOrArt(Entry):
    """The base of `Form` and `Art`."""

    variant: Variant | None = None
    feat: Feat | None = None


class Form(FormOrArt):
    habit: Habit | None = None
    knacks: dict[Knack, Count] = {}
    least_strength: Count = 0
    sway: Amount = 0  # on a check that the table agrees it bears on
    gms_call: bool = False  # it has no number, so it sways a check as an edge does

    @property
    def is_a_kick(self) -> bool:
        return bool(self.variant and "kick" in self.variant.on)


class Art(FormOrArt):
    up_to: Count  # on the d100
    gifts: dict[Gift, FeatScale] = {}


class Family(Entry):
    letter: str
    knacks: tuple[Knack, ...]


Dan = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_IN_A_DAN)]


class Style(Frozen):
    id: Id
    name: Annotated[Line, Field(max_length=40)]
    summary: Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")] = ""
    family: Id
    dans: tuple[Dan, ...] = Field(min_length=DANS, max_length=DANS)


class RankRow(Frozen):
    """A row of the d100 table for rolled fighters."""

    id: Id
    name: Line
    up_to: tuple[Count, ...]

    def rank(self, roll: int) -> int:
        return next(rank for rank, most in enumerate(self.up_to, 1) if roll <= most)


Shape = TypeVar("Shape", bound=Frozen)


def _table(name: str, shape: type[Shape]) -> dict[str, Shape]:
    return {id: shape.model_validate({**data, "id": id}) for id, data in modules()[ID].catalogue[name].items()}


@cache
def forms() -> Mapping[str, Form]:
    return _table("forms", Form)


@cache
def arts() -> Mapping[str, Art]:
    return _table("arts", Art)


@cache
def families() -> Mapping[str, Family]:
    return _table("families", Family)


@cache
def shipped_styles() -> Mapping[str, Style]:
    return _table("styles", Style)


@cache
def rows() -> Mapping[str, RankRow]:
    return _table("rolls", RankRow)
