"""Spending Destiny between sessions."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from campaigns.errors import Refused, toasts_refusals
from campaigns.idempotency import is_spent, key_from
from campaigns.models import Member
from campaigns.rulebook import Rulebook
from campaigns.rulebook.search import query_from
from characters import access
from characters.builder.move_editor import editor_for
from characters.forms import number_from, seen_from
from characters.models import Fighter
from characters.rules import Build, make_sheet, orders, prices
from characters.rules.caching import cached_by_build
from characters.rules.commands import NotPossible, first_guess
from characters.rules.fan_terms import entry_document, matching
from characters.rules.loadout import Loadout
from characters.rules.orders import Order
from characters.rules.outline import move_row
from characters.services import advances
from characters.shop.forms import order_from, query_for
from characters.shop.items import Shop, ShopItem
from characters.views.sheet import header
from thrash_site.htmx import HtmxRequest

MOST_FOUND = 30
BOUGHT_ALREADY = "That was bought already, so nothing more was spent. To buy another, pick it again."


@cached_by_build
def _on_sale(build: Build, rulebook: Rulebook, aisle: str) -> list[tuple[str, list[tuple[ShopItem, str]]]]:
    groups = Shop(build, rulebook).aisle(aisle)
    return [(title, [(item, query_for(item.order)) for item in items]) for title, items in groups]


@cached_by_build
def _upgrades(build: Build, rulebook: Rulebook, move_key: str) -> dict[str, Any]:
    """The upgrades of one move. Trying every upgrade on every move is slow, so the others load when they are opened."""
    store = Shop(build, rulebook)
    moves = store.upgradable_moves()
    opened = move_key if move_key in moves else next(iter(moves), "")
    items = [(item, query_for(item.order)) for item in store.upgrades(opened)]
    return {"moves": list(moves.items()), "opened": opened, "items": items}


def _found(build: Build, rulebook: Rulebook, aisles: Iterable[str], query: str) -> list[tuple[ShopItem, str]]:
    """The best matches in all aisles. That of upgrades is slow to fill, so it is left out unless one matches."""
    has_upgrades = matching(query, rulebook.upgrades.values(), partial(entry_document, "upgrades"))
    wares = [
        (replace(item, label=f"{item.label} for {title}") if aisle == "upgrade" else item, link)
        for aisle in aisles
        if has_upgrades or aisle != "upgrade"
        for title, items in _on_sale(build, rulebook, aisle)
        for item, link in items
    ]
    return matching(query, wares, lambda ware: ware[0].document)[:MOST_FOUND]


@vary_on_headers("HX-Request")
def shop(request: HtmxRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    context = header(member, fighter)
    store, balance = Shop(fighter.build, fighter.rulebook), context["balance"]
    aisles = store.aisles()
    aisle = request.GET.get("aisle", "")
    aisle = aisle if aisle in aisles else "ranks"
    context["spending_power"] = balance.advances + balance.destiny // context["currency"].destiny
    if search := query_from(request.GET.get("q", "")):
        aisle = ""
        context |= {"search": search, "found": _found(fighter.build, fighter.rulebook, aisles, search)}
    elif aisle == "upgrade":
        context |= _upgrades(fighter.build, fighter.rulebook, request.GET.get("on", ""))
        if request.htmx and "on" in request.GET:
            return render(request, "characters/parts/wares.html", context)
    else:
        context["groups"] = _on_sale(fighter.build, fighter.rulebook, aisle)
    wishes, pace = [], advances.pace(member.campaign)
    for wish in fighter.wishes.all():
        item = store.wished(wish.order)
        away = prices.sessions_away(
            item.price, destiny=balance.destiny, advances=balance.advances, pace=pace, rulebook=fighter.rulebook
        )
        wishes.append((wish.pk, item, query_for(item.order), away))
    loadout = Loadout(fighter.build, fighter.rulebook)
    context |= {
        "aisles": aisles,
        "aisle": aisle,
        "wishes": wishes,
        "pace": pace,
        "unclaimed_gifts": loadout.unclaimed_gifts,
        "empty_focus_slot": loadout.own_focus_slots > len(loadout.own_foci),
    }
    return render(request, "characters/advances.html", context)


@require_POST
@toasts_refusals
def buy_advance(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    destiny = number_from(request.POST, "destiny")
    if is_spent(key := key_from(request)):
        messages.info(request, BOUGHT_ALREADY)
    else:
        advances.buy_advance(fighter=fighter, by=member.user, key=key, destiny=destiny, seen=seen_from(request.POST))
    return redirect("characters:advances", campaign_id, fighter_id)


@toasts_refusals
@vary_on_headers("HX-Request")
def order(request: HtmxRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    """One purchase, previewed. The order lives in the form until it is bought or wished for."""
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    if request.method != "POST":
        return _preview(request, member, fighter, order_from(request.GET))
    wanted, then = order_from(request.POST), request.POST.get("then")
    if then == "wish":
        advances.wish_for(fighter=fighter, order=wanted)
    elif then in ("buy", "grant"):
        if then == "grant" and not member.is_gm:
            raise PermissionDenied("Only the GM can grant something for free.")
        shown = number_from(request.POST, "price"), number_from(request.POST, "destiny")
        try:
            if is_spent(key := key_from(request)):
                messages.info(request, BOUGHT_ALREADY)
                return redirect("characters:advances", campaign_id, fighter_id)
            seen, free = seen_from(request.POST), then == "grant"
            fighter = advances.buy(
                fighter=fighter, order=wanted, by=member.user, key=key, shown=shown, free=free, seen=seen
            )
        except Refused as refusal:
            return _preview(request, member, fighter, wanted, refusal=str(refusal))
        messages.success(request, f"{fighter} has grown. Print a new sheet before you play.")
    else:
        return _preview(request, member, fighter, wanted)
    return redirect("characters:advances", campaign_id, fighter_id)


def _preview(request: HtmxRequest, member: Member, fighter: Fighter, wanted: Order, refusal: str = "") -> HttpResponse:
    rulebook, purchase = fighter.rulebook, wanted.purchase
    if wanted.pick is None and purchase.maneuver:
        wanted = wanted.replace(
            pick=first_guess(Shop(fighter.build, rulebook).offer_group.move_list, purchase.maneuver)
        )
    try:
        quote = orders.quote(wanted, fighter.build, rulebook)
    except NotPossible as error:
        raise Refused(str(error)) from None
    context: dict[str, Any] = header(member, fighter)
    missing = max(0, quote.price - context["balance"].advances)
    made = quote.after.advances[-1]
    key = made.maneuver or made.on
    move = key and make_sheet(quote.after, rulebook).moves.get(key)
    context |= {
        "order": wanted,
        "purchase": purchase.model_dump(exclude_defaults=True, exclude={"note", "was"}),
        "quote": quote,
        "refusal": refusal,
        "destiny": missing * context["currency"].destiny,
        "trait": rulebook.traits.get(purchase.trait or ""),
        "upgrade": rulebook.upgrades.get(purchase.upgrade or ""),
        "row": move and move_row(move, rulebook),
        "shaping": editor_for(quote.after, rulebook, key) if key and orders.can_be_shaped(purchase, rulebook) else None,
    }
    template = "characters/order.html"
    return render(request, f"{template}#order" if request.htmx else template, context)


@require_POST
def drop_wish(request: HttpRequest, campaign_id: UUID, fighter_id: UUID, wish_id: int) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    advances.drop_wish(fighter=fighter, wish_id=wish_id)
    return redirect("characters:advances", campaign_id, fighter_id)
