"""One thing that a fighter might do, with everything that a page needs to draw it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Unpack

from campaigns.rulebook import Sum
from characters.rules import Move

from .actions import DISARM, Action
from .bout import Bout
from .changes import ActionChanges
from .dice import D10, MOST_DICE, ONE_DIE, Pool
from .frozen import replace
from .hexes import Hex, Path
from .kit import Bonus
from .state import Fighter, State

Group = Literal["roll", "attack", "super", "defense", "counter", "react", "move", "other", "destiny", "turn", "leave"]
GROUPS: dict[Group, str] = {
    "roll": "Roll",
    "attack": "Attacks",
    "super": "Supers",
    "defense": "Defences",
    "counter": "Counters",
    "react": "React",
    "move": "Movement",
    "other": "Other",
    "destiny": "Destiny",
    "turn": "Turn",
    "leave": "Leave the fight",
}


@dataclass(frozen=True, slots=True)
class Cost:
    ap: int = 0
    ki: int = 0
    super: int = 0
    destiny: int = 0
    bonus_ap: int = 0  # the part of `ap` that a Variable Combo pays
    desperate: bool = False  # uses this round's Desperation
    rationed: bool = False  # uses a simplified NPC's super
    other: tuple[tuple[int, str], ...] = ()  # only for show: a module deducts this itself

    def plus(self, amount: int, unit: str) -> "Cost":
        return replace(self, other=(*self.other, (amount, unit))) if amount else self

    def __str__(self) -> str:
        """ "3 AP, 5 Ki"; empty if it is free."""
        amounts = ((self.ap, "AP"), (self.ki, "Ki"), (self.super, "Super"), (self.destiny, "Destiny"))
        return ", ".join(f"{amount} {unit}" for amount, unit in (*amounts, *self.other) if amount)


FREE = Cost()


@dataclass(slots=True)
class Target:
    key: str
    name: str
    reason: str | None = None  # why not
    path: Path = ()  # the way there, on a map
    is_object: bool = False


@dataclass(frozen=True, slots=True)
class DieSlot:
    """A die that the choice rolls. To type it in, put its face in `Action.dice` under `name`."""

    name: str = "roll"
    sides: int = D10
    label: str = "Roll"


ONE_D10 = (DieSlot(),)


@dataclass(frozen=True, slots=True)
class Amount:
    label: str
    least: int
    most: int
    default: int

    def chosen(self, action: Action) -> int:
        return self.default if action.amount is None else max(self.least, min(self.most, action.amount))


@dataclass(frozen=True, slots=True)
class Spend:
    """An add-on with an amount. To choose one, put it in `Action.spend` under `id`."""

    id: str
    label: str
    summary: str
    most: int
    chosen: int
    heading: str  # those that share one are drawn together

    @property
    def amounts(self) -> range:
        return range(self.most + 1)


@dataclass(frozen=True, slots=True)
class Extra:
    """An add-on, before it has been tried on a choice."""

    id: str
    label: str
    summary: str  # "+1 AP, −1 AV, +3 damage"


@dataclass(frozen=True, slots=True)
class AddOn:
    """An add-on, and the choice's numbers with it on (beside any that are on already)."""

    id: str
    label: str
    summary: str
    chosen: bool
    reason: str | None
    cost: Cost
    av: Sum | None
    damage: Sum | None


@dataclass(slots=True)
class Choice:
    """An action on offer: its numbers, its options and, if it is not legal, the reason."""

    action: Action
    label: str
    group: Group
    reason: str | None = None  # why it cannot be done now
    detail: str = ""  # what a named move is, or what the choice means
    notes: tuple[str, ...] = ()
    cost: Cost = FREE
    av: Sum | None = None
    total: int | None = None  # where no die is rolled: a round-long defence, digging after the roll
    damage: Sum | None = None  # of the first hit
    maneuver: Move | None = None  # with its add-ons and bonuses
    targets: tuple[Target, ...] = ()
    target: str | None = None  # the one taken if the action names none
    target_optional: bool = False
    add_ons: tuple[AddOn, ...] = ()
    dice: tuple[DieSlot, ...] = ()
    amount: Amount | None = None
    most_dig: int = 0  # Destiny that may go with the roll
    check: int = 0  # a Super Finesse target number to meet first
    hexes: Mapping[Hex, Path] = field(default_factory=dict)  # where `Action.to` may be, and the way there
    minor: bool = False  # allowed, but never a reason to keep the table waiting
    spends: tuple[Spend, ...] = ()
    pool: Pool = ONE_DIE  # how the dice of its roll combine
    asks: str = ""  # the label of the words that it needs in `Action.text`
    needs: int = 0  # for a module's own check: the total that succeeds, which gives it odds
    marks_a_hex: bool = False  # `hexes` are places to point at, not to go to
    bonuses: tuple[Bonus, ...] = ()  # see `add_bonus`
    keeps_hold: bool = False  # an attack that is made without letting go
    worth: float = 0  # a module's advice to bots on a verb of its own: the gain, in points of Health
    outcome: str = ""  # what a hit on this target does, where a module makes it other than `damage`

    @property
    def id(self) -> str:
        """Unique among one fighter's choices, and fit for a form's value."""
        return self.action.do if self.action.use is None else f"{self.action.do}:{self.action.use}"

    @property
    def legal(self) -> bool:
        return self.reason is None

    @property
    def way(self) -> Path:
        """The path that it would take: to the hex chosen, or else the shortest to its target."""
        if self.action.to is not None:
            return self.hexes.get(self.action.to, ())
        nearest = next(iter(self.hexes.values()), ())
        return next((target.path for target in self.targets if target.key == self.target), nearest)

    def act(self, **fields: Unpack[ActionChanges]) -> Action:
        """The action, with a target, add-ons, dice and so on filled in."""
        return replace(self.action, **fields)

    def spend(self, id: str, label: str, summary: str, *, most: int, default: int = 0, heading: str = "") -> int:
        """Offers an add-on with an amount, and gives the amount that the action has chosen."""
        if most <= 0:
            return 0
        chosen = max(0, min(most, self.action.spend.get(id, default)))
        self.spends += (Spend(id, label, summary, most, chosen, heading),)
        return chosen

    def spent(self, id: str) -> int:
        return next((spend.chosen for spend in self.spends if spend.id == id), 0)

    @property
    def room_for_dice(self) -> int:
        """How many more d10s its roll can take. Initiative is always one die."""
        return MOST_DICE - self.pool.count if ONE_D10[0] in self.dice and self.action.do != "initiative" else 0

    def add_dice(self, count: int, *, matching: bool = False) -> None:
        if count:
            before, self.pool = self.pool.count, Pool(self.pool.count + count, self.pool.matching or matching)
            self.dice += tuple(DieSlot(name, label=f"Die {n}") for n, name in enumerate(self.pool.names, 1))[before:]

    def add_bonus(self, bonus: Bonus) -> None:
        """AV or damage for an attack or a counter, where it depends on the target that the choice has settled on."""
        if self.av and self.damage and (bonus.av or bonus.damage):
            self.bonuses += (bonus,)
            self.av = self.av.plus(bonus.label, bonus.av)
            if DISARM not in self.action.add:
                self.damage = self.damage.plus(bonus.label, bonus.damage).at_least(0)

    def unless(self, reason: str | None) -> "Choice":
        """Rules the choice out if there is a reason. The first reason stands."""
        self.reason = self.reason or reason
        return self


def once(state: State, me: Fighter) -> tuple[None]:
    """The default `Verb.uses`: one choice, with no move or weapon to name."""
    return (None,)


def no_extras(state: State, me: Fighter, use: str | None) -> tuple[Extra, ...]:
    return ()


@dataclass(frozen=True, slots=True)
class Verb:
    """One kind of action. `choices` and `apply` both go through `offer`, so they cannot disagree."""

    offer: Callable[[State, Fighter, Action], Choice]
    perform: Callable[[Bout, Action, Choice], None]
    uses: Callable[[State, Fighter], Iterable[str | None]] = once  # what `Action.use` may be; empty hides the verb
    extras: Callable[[State, Fighter, str | None], Iterable[Extra]] = no_extras
