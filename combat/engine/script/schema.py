"""The shape of a fight script."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from campaigns.rulebook.modules import ModuleData, ModuleIds
from combat.engine.dice import MOST_DICE, Pool
from combat.engine.hexes import Hex
from combat.engine.setup import (
    MOST_FIGHTERS,
    MOST_OBJECTS,
    ActionPoints,
    Floor,
    HealthShown,
    Name,
    Orders,
    Points,
    Prop,
)

FORMAT = "thrash-fight/1"
SHEET_FORMAT = "thrash-sheet/1"
NPC_FORMAT = "thrash-npc/1"
MOST_STEPS = 20_000


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("this must be a whole number")
    return value


Number = Annotated[int, Field(ge=-9999, le=9999), BeforeValidator(_not_a_switch)]
Allowance = Annotated[int, Field(ge=1, le=99)]


class ScriptModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, defer_build=True)


class Start(ScriptModel):
    """The fields of an `Entrant`, but for `players`, which sizes a squad."""

    side: Name | None = None
    name: Name | None = None
    health: Points | None = None
    ki: Points | None = None
    super: Points | None = None
    ap: ActionPoints = 0
    destiny: Points | None = None
    allotment: Allowance | None = None
    hidden: bool = False
    health_shown: HealthShown = "exact"
    orders: Orders = Orders()
    at: Hex | None = None
    hands: Annotated[tuple[Name, ...], Field(max_length=2)] | None = None
    npc: bool = False
    modules: ModuleData = {}
    numbered_on_sight: bool = False
    players: Allowance = 1


class ScriptOptions(ScriptModel):
    ap_gain: Allowance | None = None
    ap_cap: Allowance | None = None
    starting_super: Points = 0
    static_initiative: bool = False
    hidden_totals: bool = False
    act_after_landing: bool = False
    audience: bool = False


class ScriptDocument(ScriptModel):
    format: Literal["thrash-fight/1"]
    fighters: Annotated[dict[Name, Any], Field(min_length=1, max_length=MOST_FIGHTERS)]
    start: dict[Name, Start] = {}
    options: ScriptOptions = ScriptOptions()
    numbers: dict[Name, Annotated[int, Field(ge=0, le=999)]] = {}
    modules: ModuleIds = ()
    module_settings: ModuleData = {}
    module_start: ModuleData = {}
    map: Floor | None = None
    objects: Annotated[tuple[Prop, ...], Field(max_length=MOST_OBJECTS)] = ()
    seed: Name | None = None
    steps: Annotated[tuple[Any, ...], Field(max_length=MOST_STEPS)] = ()
    pause: bool = False
    note: str = ""


class InitiativeStep(ScriptModel):
    initiative: dict[Name, Number | None]


class DestinyStep(ScriptModel):
    balances: dict[Name, Points]


class JoinStep(ScriptModel):
    gm: Literal["join"]
    key: Name
    fighter: Any
    start: Start = Start()


class FighterStep(ScriptModel):
    by: Name
    do: Name | None = None
    use: Name | None = None
    as_: Literal["counter", "partial-counter", "abort"] | None = Field(default=None, alias="as")
    on: Name | None = None
    with_: Annotated[tuple[Name, ...], Field(max_length=20)] = Field(default=(), alias="with")
    roll: Number | None = None
    extra: Annotated[tuple[Number, ...], Field(max_length=MOST_DICE - 1)] = ()  # the roll's other dice
    dice: Annotated[dict[Name, Number], Field(max_length=20)] = {}  # any others, by name
    spend: Annotated[dict[Name, Number], Field(max_length=20)] = {}
    text: Name | None = None
    check: Number | None = None
    against: Number | None = None
    dig: Number = 0
    amount: Number | None = None
    ap: Number | None = None
    destiny: Number | None = None
    posture: Name | None = None
    weapon: Name | None = None
    to: Hex | None = None

    @property
    def typed_dice(self) -> dict[str, int]:
        faces = dict(zip(Pool(1 + len(self.extra)).names, (self.roll, *self.extra), strict=True))
        return {name: face for name, face in (faces | {"check": self.check}).items() if face is not None} | self.dice

    @model_validator(mode="after")
    def _says_what_is_done(self) -> Self:
        if self.do is None and self.use is None:
            raise ValueError("a step needs “use” or “do”")
        if self.as_ and self.do:
            raise ValueError("“as” goes with “use”, not with “do”")
        return self
