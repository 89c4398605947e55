"""Reading an order from the shop's forms, and writing one as a query string."""

from django.http import QueryDict
from pydantic import ValidationError

from campaigns.errors import Refused
from characters.builder.forms import move_fields_from
from characters.forms import UNREADABLE
from characters.rules.orders import Order

PURCHASE_FIELDS = ("attribute", "technique", "maneuver", "upgrade", "on", "trait", "buy_off", "module", "item", "note")


def order_from(data: QueryDict) -> Order:
    purchase = {name: data[name] for name in PURCHASE_FIELDS if data.get(name)}
    id = data.get("maneuver") or data.get("on")
    pick = {"id": id, "name": data.get("name", ""), **move_fields_from(data)} if id and "shaped" in data else None
    try:
        return Order.model_validate({"purchase": purchase, "pick": pick})
    except ValidationError:
        raise Refused(UNREADABLE) from None


def query_for(order: Order) -> str:
    """The opposite of `order_from`."""
    data = QueryDict(mutable=True)
    data.update(order.purchase.model_dump(exclude_defaults=True, exclude={"was"}))
    if pick := order.pick:
        data.update({"shaped": "1", **pick.model_dump(include={"name", "ap", "of", "weapon"}, exclude_defaults=True)})
        for slot, part in enumerate(pick.parts):
            data[f"part{slot}"] = part.use
            data.setlist(f"with{slot}", list(part.templates))
    return data.urlencode()
