"""Buys random legal advances for a fighter, so that a long campaign has large sheets."""

from random import Random

from django.db import transaction

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Rulebook
from characters.models import Fighter
from characters.rules import Build, Purchase, prices, review
from characters.rules.growth import describe, grow
from characters.services import ledger
from characters.services.locks import lock, save
from characters.services.snapshots import take_snapshot
from thrash_site.accounts.models import User


@transaction.atomic
def train(fighter: Fighter, advances: int, by: User) -> None:
    """Leaves the rows that `advances.buy` would, without its quote for each. The same build always buys the same."""
    fighter = lock(fighter)
    build, rulebook = fighter.build, fighter.rulebook
    random, currency = Random(f"{build.name} {len(build.advances)}"), prices.currency(rulebook)
    reason, cost = f"Bought {currency.amount(advances)}", advances * currency.destiny
    ledger.record(fighter=fighter, source=ledger.Source.ADVANCE, reason=reason, by=by, destiny=-cost, advances=advances)
    while advances:
        purchase = _random_purchase(build, rulebook, random)
        price, after = prices.price(purchase, build, rulebook), grow(build, rulebook, purchase)
        if price <= advances and not review(after.replace(advances=()), rulebook).problems_outside_budgets:
            build, advances, bought = after, advances - price, after.advances[-1]
            ledger.record(
                fighter=fighter,
                source=ledger.Source.PURCHASE,
                reason=describe(bought, build, rulebook),
                by=by,
                advances=-price,
                purchase=bought.model_dump(mode="json", exclude_defaults=True),
            )
    fighter.set_build(build)
    save(fighter)
    take_snapshot(fighter)


def _random_purchase(build: Build, rulebook: Rulebook, random: Random) -> Purchase:
    held = {pick.id for pick in build.maneuvers}
    moves = [id for id, move in rulebook.maneuvers.items() if move.tier != "basic" and id not in held]
    traits = [id for id, trait in rulebook.traits.items() if trait.kind in ("skill", "edge")]
    return random.choice(
        [
            Purchase(attribute=random.choice(ATTRIBUTES)),
            Purchase(technique=random.choice(TECHNIQUES)),
            Purchase(maneuver=random.choice(moves)),
            Purchase(trait=random.choice(traits)),
            Purchase(upgrade=random.choice(list(rulebook.upgrades)), on=random.choice(build.maneuvers).key),
        ]
    )
