"""Reading what the builder's and the shop's small forms send."""

from typing import Any

from django.http import QueryDict
from pydantic import ValidationError

from campaigns.errors import Refused
from characters.rules.build import MOST_PARTS
from characters.rules.commands import COMMANDS, Command
from characters.rules.orders import Order

UNREADABLE = "That did not make sense. Reload the page and try again."
PURCHASE_FIELDS = ("attribute", "technique", "maneuver", "upgrade", "on", "trait", "buy_off", "module", "item", "note")


def _shape(data: QueryDict) -> dict[str, Any]:
    """The fields of characters/parts/shape.html. An empty slot is left out."""
    parts = [
        {"use": use, "with": data.getlist(f"with{slot}")}
        for slot in range(MOST_PARTS)
        if (use := data.get(f"part{slot}"))
    ]
    return {"parts": parts} | {name: data.get(name) or None for name in ("ap", "of", "weapon")}


def command_from(data: QueryDict) -> Command:
    try:
        return COMMANDS.validate_python(data.dict() | _shape(data))
    except ValidationError:
        raise Refused(UNREADABLE) from None


def order_from(data: QueryDict) -> Order:
    purchase = {name: data[name] for name in PURCHASE_FIELDS if data.get(name)}
    id = data.get("maneuver") or data.get("on")
    pick = {"id": id, "name": data.get("name", ""), **_shape(data)} if id and "shaped" in data else None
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


def number_from(data: QueryDict, name: str) -> int:
    text = data.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refused(UNREADABLE)
    return int(text)


def seen_from(data: QueryDict) -> int | None:
    """The number of the fighter's last ledger row when the page was drawn, if the page says."""
    return number_from(data, "seen") if "seen" in data else None
