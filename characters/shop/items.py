"""What the Advances page lists for one fighter."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from campaigns.rulebook import Rulebook
from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Entry
from campaigns.rulebook.search import SearchDocument
from characters.rules import Build, Purchase, edits, orders, prices
from characters.rules.build import MOST_RANKS
from characters.rules.commands import NotPossible
from characters.rules.fan_terms import entry_document
from characters.rules.loadout import Loadout
from characters.rules.offers import Offer, OfferGroup
from characters.rules.orders import Order
from characters.rules.outline import TIERS
from characters.rules.plugins import ModuleItem, active_plugins


@dataclass(frozen=True, slots=True)
class ShopItem:
    order: Order
    label: str
    summary: str
    price: int
    why_not: str | None
    is_held: bool = False
    entry: Entry | None = None

    @property
    def document(self) -> SearchDocument:
        """What a search of the shop knows of it."""
        if self.entry is None:
            return SearchDocument("", "", self.label, self.summary)
        purchase = self.order.purchase
        section = "upgrades" if purchase.upgrade else "traits" if purchase.trait else "maneuvers"
        return entry_document(section, self.entry)


class Shop:
    def __init__(self, build: Build, rulebook: Rulebook) -> None:
        self.build = build
        self.rulebook = rulebook

    @cached_property
    def offer_group(self) -> OfferGroup:
        return OfferGroup(self.build, self.rulebook, budgeted=False)

    @cached_property
    def _module_items(self) -> dict[str, list[ModuleItem]]:
        loadout = Loadout(self.build, self.rulebook)
        return {plugin.id: items for plugin in active_plugins(self.rulebook) if (items := list(plugin.wares(loadout)))}

    def aisles(self) -> dict[str, str]:
        ranks = {"ranks": "Ranks", "special": TIERS["special"], "super": TIERS["super"], "support": TIERS["support"]}
        weapons = {"weapon": "Weapons"} if self.rulebook.options.weapons else {}
        return (
            ranks
            | weapons
            | {"upgrade": "Upgrades", "edge": "Edges", "skill": "Skills", "hook": "Hooks", "flaw": "Flaws"}
            | {id: modules()[id].name for id in self._module_items}
        )

    def aisle(self, id: str) -> list[tuple[str, list[ShopItem]]]:
        """Its items, under headings."""
        if id in self._module_items:
            groups_by_heading: dict[str, list[ShopItem]] = {}
            for each in self._module_items[id]:
                order = Order(purchase=Purchase(module=id, item=each.item))
                groups_by_heading.setdefault(each.heading, []).append(
                    ShopItem(order, each.name, each.summary, each.price, each.why_not)
                )
            return list(groups_by_heading.items())
        if id == "ranks":
            return [(f"{kind.title()}s", self._ranks(kind)) for kind in ("attribute", "technique")]
        if id == "upgrade":
            groups = [(name, self.upgrades(key)) for key, name in self.upgradable_moves().items()]
            return [group for group in groups if group[1]]
        if id == "flaw":
            flaws = [
                trait
                for id in self.offer_group.loadout.paid_ranks
                if (trait := self.rulebook.traits[id]).kind == "flaw"
            ]
            return [
                ("", [self._item(Purchase(buy_off=flaw.id), f"Be rid of {flaw.name}", flaw.summary) for flaw in flaws])
            ]
        if id in ("edge", "skill", "hook"):
            return [("", self._offers("trait", (offer for offer in self.offer_group.traits() if offer.group == id)))]
        return [("", self._offers("maneuver", (offer for offer in self.offer_group.maneuvers() if offer.group == id)))]

    def upgradable_moves(self) -> dict[str, str]:
        """Their names by key, the newest first."""
        moves = reversed(self.offer_group.move_list.moves.values())
        return {move.key: move.name for move in moves if self.offer_group.fitting_upgrades(move.key)}

    def upgrades(self, move_key: str) -> list[ShopItem]:
        return self._offers("upgrade", self.offer_group.upgrades(move_key), on=move_key)

    def wished(self, order: Order) -> ShopItem:
        """A wish stays on the list even when the rules have moved on without it."""
        try:
            quote = orders.quote(order, self.build, self.rulebook)
        except NotPossible as error:
            return ShopItem(order, "An old wish", "", 0, str(error))
        return ShopItem(order, quote.label, "", quote.price, quote.problems[0].message if quote.problems else None)

    def _ranks(self, kind: str) -> list[ShopItem]:
        items = []
        for id, entry in self.rulebook.section(f"{kind}s").items():
            if self.rulebook.has_option(entry):
                rank = edits.rank_of(self.build, id)
                why_not = self.offer_group.why_not(
                    edits.set_rank(self.offer_group.build, id, min(rank + 1, MOST_RANKS))
                )
                purchase = Purchase.model_validate({kind: id})
                items.append(self._item(purchase, f"{entry.name} {rank} → {rank + 1}", entry.summary, why_not))
        return items

    def _offers(self, field: str, offers: Iterable[Offer], **more: str) -> list[ShopItem]:
        return [
            self._item(
                Purchase.model_validate({field: it.entry.id, **more}),
                it.entry.name,
                it.entry.summary,
                it.why_not,
                is_held=it.taken,
                entry=it.entry,
            )
            for it in offers
        ]

    def _item(
        self,
        purchase: Purchase,
        label: str,
        summary: str,
        why_not: str | None = None,
        *,
        is_held: bool = False,
        entry: Entry | None = None,
    ) -> ShopItem:
        price = prices.price(purchase, self.build, self.rulebook)
        why_not = orders.ban_on(purchase, self.offer_group.loadout) or why_not
        return ShopItem(Order(purchase=purchase), label, summary, price, why_not, is_held, entry)
