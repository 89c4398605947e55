"""Turning Destiny into Advances, Advances into growth, and undoing either."""

from uuid import UUID

from django.db import transaction
from django.db.models import Avg

from campaigns import bin
from campaigns.errors import Refused
from campaigns.idempotency import first_time
from campaigns.models import Campaign
from characters.models import Fighter, LedgerEntry
from characters.models.ledger import unreversed
from characters.rules import Purchase, orders, prices
from characters.rules.commands import NotPossible
from characters.rules.orders import Order
from thrash_site.accounts.models import User

from . import awards, ledger
from .hook_lines import sync_hooks
from .ledger import Source
from .locks import lock, save
from .snapshots import take_snapshot

MOST_WISHES = 20
PACE_SESSIONS = 8
NEW_PRICE = "The price has changed since you opened this page. Have another look."


def _lock_to_grow(fighter: Fighter) -> Fighter:
    fighter = lock(fighter)
    if fighter.approved is None:
        raise Refused(f"{fighter} can grow once the GM has approved them.")
    if fighter.is_rebuilding:
        raise Refused(f"{fighter} is being rebuilt. Finish or discard the rebuild first.")
    return fighter


def _convert(fighter: Fighter, count: int, by: User) -> None:
    currency = prices.currency(fighter.rulebook)
    reason = f"Bought {currency.amount(count)}"
    destiny = -count * currency.destiny
    ledger.record(fighter=fighter, source=Source.ADVANCE, reason=reason, by=by, destiny=destiny, advances=count)


@transaction.atomic
def buy_advance(*, fighter: Fighter, by: User, key: UUID, destiny: int | None = None, seen: int | None = None) -> None:
    """`destiny` is the price that the buyer was shown, and `seen` the last ledger row at the time."""
    fighter = _lock_to_grow(fighter)
    if not first_time(key):
        return
    ledger.check_nothing_since(fighter, seen, Source.ADVANCE)
    if destiny not in (None, prices.currency(fighter.rulebook).destiny):
        raise Refused(NEW_PRICE)
    _convert(fighter, 1, by)


@transaction.atomic
def buy(
    *,
    fighter: Fighter,
    order: Order,
    by: User,
    key: UUID,
    shown: tuple[int, int] | None = None,
    free: bool = False,
    seen: int | None = None,
) -> Fighter:
    """Make a purchase, first buying any Advances that are missing.

    `shown` is the price that the buyer agreed to, and the most Destiny that they agreed to turn into Advances.
    `seen` is the last ledger row at the time.
    """
    fighter = _lock_to_grow(fighter)
    if not first_time(key):
        return fighter
    ledger.check_nothing_since(fighter, seen, Source.PURCHASE)
    try:
        quote = orders.quote(order, fighter.build, fighter.rulebook)
    except NotPossible as error:
        raise Refused(str(error)) from None
    if quote.problems:
        raise Refused(quote.problems[0].message)
    price = 0 if free else quote.price
    missing = max(0, price - ledger.balance(fighter).advances)
    if shown and not free and (shown[0] != price or shown[1] < missing * prices.currency(fighter.rulebook).destiny):
        raise Refused(NEW_PRICE)
    if missing:
        _convert(fighter, missing, by)
    ledger.record(
        fighter=fighter,
        source=Source.PURCHASE,
        reason=f"{quote.label}, granted by the GM" if free else quote.label,
        by=by,
        advances=-price,
        purchase=quote.after.advances[-1].model_dump(mode="json", exclude_defaults=True),
    )
    fighter.set_build(quote.after)
    save(fighter)
    take_snapshot(fighter)
    sync_hooks(fighter)
    for wish in fighter.wishes.all():
        if wish.order.purchase.replace(note="") == order.purchase.replace(note=""):
            wish.delete()
    return fighter


@transaction.atomic
def reverse(*, entry: LedgerEntry, by: User) -> None:
    """Undo a ledger row at the price that was paid. A purchase comes off the sheet as well."""
    fighter = _lock_to_grow(entry.fighter) if entry.purchase else lock(entry.fighter)
    ledger.record_reversal(fighter=fighter, entry=entry, by=by)
    awards.clear(entry)
    if entry.purchase:
        purchase = Purchase.model_validate(entry.purchase)
        if purchase.attribute or purchase.technique or purchase.item:
            _check_last_rank(fighter, entry)
        try:
            fighter.set_build(orders.without(purchase, fighter.build, fighter.rulebook))
        except NotPossible as error:
            raise Refused(str(error)) from None
        save(fighter)
        take_snapshot(fighter)
        sync_hooks(fighter)


def _check_last_rank(fighter: Fighter, entry: LedgerEntry) -> None:
    """A refund takes the top rank off the sheet, so it has to give back the price of that one."""
    if later := fighter.ledger.filter(unreversed(), purchase=entry.purchase, number__gt=entry.number).last():
        raise Refused(f"The last rank goes first. First refund no. {later.number} ({later.reason}).")


@transaction.atomic
def drop_wish(*, fighter: Fighter, wish_id: int) -> None:
    fighter = lock(fighter)
    for wish in fighter.wishes.filter(pk=wish_id):
        bin.put(wish, campaign=fighter.campaign, kind="Wish", owner_id=fighter.owner_id)


@transaction.atomic
def wish_for(*, fighter: Fighter, order: Order) -> None:
    fighter = lock(fighter)
    wishes = [wish.order for wish in fighter.wishes.all()]
    if len(wishes) >= MOST_WISHES:
        raise Refused(f"A wish list holds {MOST_WISHES} things. Take one off first.")
    if order not in wishes:
        fighter.wishes.create(stored=order.model_dump(mode="json"))


def pace(campaign: Campaign) -> float:
    """The Destiny that a fighter has lately earned in a session."""
    awards = LedgerEntry.objects.filter(
        unreversed(),
        fighter__campaign=campaign,
        source=Source.AWARD,
        session__range=(campaign.next_session - PACE_SESSIONS, campaign.next_session),
    )
    average = awards.aggregate(average=Avg("destiny"))["average"]
    return prices.USUAL_AWARD if average is None else float(average)
