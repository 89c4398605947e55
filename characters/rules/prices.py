"""What growth costs."""

from dataclasses import dataclass

from campaigns.rulebook import Rulebook

from . import edits
from .build import Build, Pick, Purchase
from .problems import counted

USUAL_AWARD = 5  # the middle of the book's 3 to 8, until a campaign has a pace of its own


@dataclass(frozen=True, slots=True)
class Currency:
    """What Destiny turns into: Advances, or character points where the campaign uses those."""

    name: str
    destiny: int

    def amount(self, count: int) -> str:
        return counted(count, self.name)


def currency(rulebook: Rulebook) -> Currency:
    if rulebook.options.character_points:
        return Currency("character point", rulebook.number("points-destiny"))
    return Currency("Advance", rulebook.options.advance_price)


_NUMBERS = {  # in Advances, and in character points
    "attribute": ("price-attribute", "points-attribute"),
    "technique": ("price-technique", "points-technique"),
    "special": ("price-special", "points-maneuver"),
    "super": ("price-super", "points-maneuver"),
    "support": ("price-support", "points-support"),
    "buy-off": ("price-buy-off", "points-flaw"),
}


def price(purchase: Purchase, build: Build, rulebook: Rulebook, pick: Pick | None = None) -> int:
    """The price for this fighter, before they buy it."""

    def of(kind: str) -> int:
        return rulebook.number(_NUMBERS[kind][rulebook.options.character_points])

    if name := purchase.attribute or purchase.technique:
        doubled = edits.rank_of(build, name) >= rulebook.number("double-price-above")
        return of("attribute" if purchase.attribute else "technique") * (2 if doubled else 1)
    if purchase.maneuver:
        id = pick.id if pick else purchase.maneuver
        return of(rulebook.weapons[id].bought_as if id in rulebook.weapons else rulebook.maneuvers[id].tier)
    return of("buy-off" if purchase.buy_off else "support")


def sessions_away(cost: int, *, destiny: int, advances: int, pace: float, rulebook: Rulebook) -> int | None:
    """Sessions until a fighter who saves everything can pay `cost`. None if they earn nothing."""
    short = (cost - advances) * currency(rulebook).destiny - destiny
    if short <= 0:
        return 0
    return int(-(-short // pace)) if pace > 0 else None
