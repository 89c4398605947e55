"""What growth costs."""

from dataclasses import dataclass
from functools import partial

from campaigns.rulebook import Rulebook

from . import edits
from .build import Build, Pick, Purchase
from .loadout import Loadout
from .plugins import ModuleItem, active_plugins, plugin_for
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
    item = module_item_for(purchase, build, rulebook)
    amount = item.price if item else _usual_price(purchase, build, rulebook, pick)
    for plugin in active_plugins(rulebook):
        amount = plugin.price(purchase, build, rulebook, amount)
    return amount


def module_item_for(purchase: Purchase, build: Build, rulebook: Rulebook) -> ModuleItem | None:
    """What a module has on sale under that name."""
    plugin = plugin_for(purchase.module, rulebook)
    items = plugin.wares(Loadout(build, rulebook)) if plugin else ()
    return next((item for item in items if item.item == purchase.item), None)


def award(destiny: int, reason: str, build: Build, rulebook: Rulebook) -> tuple[int, str]:
    """An end-of-session award and its reason, as the campaign's modules leave them for this fighter."""
    for plugin in active_plugins(rulebook):
        if changed := plugin.award(Loadout(build, rulebook), destiny):
            destiny, reason = changed[0], f"{reason} ({changed[1]})"
    return destiny, reason


def price_of(kind: str, rulebook: Rulebook) -> int:
    """Of one "special", "support", "attribute" and so on, in the campaign's currency."""
    return rulebook.number(_NUMBERS[kind][rulebook.options.character_points])


def _usual_price(purchase: Purchase, build: Build, rulebook: Rulebook, pick: Pick | None) -> int:
    of = partial(price_of, rulebook=rulebook)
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
