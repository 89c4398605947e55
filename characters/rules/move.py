"""A maneuver with every number worked out for one fighter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from campaigns.rulebook import MoveEffect, Sum
from campaigns.rulebook.schema import AttackType, Change, Fits, Kind, Posture, Tier

FREE = Sum(0)
_NO_CHANGE = Change()


@dataclass(frozen=True, slots=True)
class Option:
    """A template or a per-use upgrade that the fighter may add when using a move."""

    id: str
    name: str
    change: Change = field(hash=False)
    is_upgrade: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    key: str
    id: str
    name: str  # the player's name for it, or else the catalogue's
    title: str  # what it is: "Ki Blast", "Mega-Attack of Ki Blast"
    tier: Tier
    kind: Kind  # never "enhanced": such a move has the kind of the one that it enlarges
    ap: Sum = FREE
    ki: Sum = FREE
    super: Sum = FREE
    av: Sum | None = None
    damage: Sum | None = None
    move: Sum | None = None
    repeat_damage: Sum | None = None  # of a multi-strike move's later strikes, which bonuses do not reach
    type: AttackType = "strike"
    posture: Posture = "standing"
    reach: int = 1
    ranged: bool = False
    feeds: str | None = None  # the attribute in its damage
    weapon: str | None = None  # must be in hand
    effects: Mapping[MoveEffect, int] = field(default_factory=dict, hash=False)
    parts: tuple["Move", ...] = ()  # of a combo; their costs are already in the combo's
    based_on: tuple[str, ...] = ()  # ids of the maneuvers that an enhanced move enlarges
    upgrades: tuple[str, ...] = ()  # names of what has been added to it
    options: tuple[Option, ...] = ()
    animation: str = ""  # only if one was picked in place of the book's: see `animations`

    def effect(self, effect: MoveEffect) -> int:
        return self.effects.get(effect, 0)

    @property
    def opening_defense(self) -> "Move | None":
        """The defence with which a defensive combo begins."""
        return self.parts[0] if self.parts and self.parts[0].kind == "defense" else None

    @property
    def hits(self) -> tuple["Move", ...]:
        """The attacks that this move makes, in order. A multi-strike move is one of them."""
        return (self,) if self.kind == "attack" else tuple(part for part in self.parts if part.kind == "attack")

    @property
    def notes(self) -> tuple[str, ...]:
        """What is special about it, in a few words each."""
        notes: list[str] = []
        if self.kind == "attack" and self.type != "strike":
            notes.append("Ki" if self.type == "ki" else self.type)
        if self.kind == "attack" and self.posture != "standing":
            notes.append(self.posture)
        if self.reach > 1:
            notes.append(f"{'range' if self.ranged else 'reach'} {self.reach}")
        return (*notes, *(effect.describe(amount) for effect, amount in self.effects.items() if amount))

    def fits(self, test: Fits) -> bool:
        ids = {self.id, *self.based_on}
        first = self.hits[0] if self.hits else self
        return (
            (not test.ids or not ids.isdisjoint(test.ids))
            and ids.isdisjoint(test.not_ids)
            and (not test.kinds or self.kind in test.kinds)
            and (not test.tiers or self.tier in test.tiers)
            and (not test.types or first.type in test.types)
            and (test.adds is None or first.feeds == test.adds)
        )

    def first_fitting(self, changes: Iterable[Change]) -> Change | None:
        return next((change for change in changes if self.fits(change.fits)), None)

    def option(self, id: str) -> Option | None:
        return next((option for option in self.options if option.id == id), None)

    def using(self, options: Iterable[Option]) -> "Move":
        """The move with these of its options added."""
        move = self
        for option in options:
            move = replace(move.changed(option.name, option.change), upgrades=(*move.upgrades, option.name))
        return move if move is self else move.floored()

    def changed(self, label: str, change: Change) -> "Move":
        """Costs change once, the Action Value on every hit, and all else on the first hit only."""
        first = 1 if self.opening_defense else 0
        later = _NO_CHANGE.model_copy(update={"av": change.av})  # unchecked: bonuses may add up past a field's limit
        parts = tuple(
            part if index < first else part._hit_changed(label, change if index == first else later)
            for index, part in enumerate(self.parts)
        )
        return replace(
            self._hit_changed(label, change),
            ap=self.ap.plus(label, change.ap),
            ki=self.ki.plus(label, change.ki),
            super=self.super.plus(label, change.super),
            parts=parts,
        )

    def _hit_changed(self, label: str, change: Change) -> "Move":
        effects = dict(self.effects)
        for effect, amount in change.effects.items():
            effects[effect] = effects.get(effect, 0) + amount
        return replace(
            self,
            av=self.av and self.av.plus(label, change.av),
            damage=self.damage and self.damage.plus(label, change.damage),
            move=self.move and self.move.plus(label, change.move),
            posture=change.posture or self.posture,
            reach=self.reach if change.reach is None else change.reach,
            ranged=self.ranged and change.reach is None,
            effects=effects,
        )

    def capped(self, av_cap: int | None) -> "Move":
        """Under the campaign's cap on Action Values. A template's number is a modifier, and stays."""
        if av_cap is None or self.kind == "template":
            return self
        parts = tuple(part.capped(av_cap) for part in self.parts)
        return replace(self, av=self.av and self.av.capped(av_cap), parts=parts)

    def floored(self) -> "Move":
        """No number is below 0, and no attack is free."""
        least_ap = 1 if self.kind in ("attack", "combo") else 0
        others = (self.ki, self.super, self.damage, self.move)
        if not self.parts and self.ap.total >= least_ap and all(each.total >= 0 for each in others if each):
            return self
        return replace(
            self,
            ap=self.ap.at_least(least_ap),
            ki=self.ki.at_least(0),
            super=self.super.at_least(0),
            damage=self.damage and self.damage.at_least(0),
            move=self.move and self.move.at_least(0),
            parts=tuple(part.floored() for part in self.parts),
        )
