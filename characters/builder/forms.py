"""Reading what the builder's small forms send."""

from typing import Any

from django.http import QueryDict
from pydantic import ValidationError

from campaigns.errors import Refused
from characters.forms import UNREADABLE
from characters.rules.build import MOST_PARTS
from characters.rules.commands import COMMANDS, Command


def move_fields_from(data: QueryDict) -> dict[str, Any]:
    """The fields of characters/parts/shape.html. An empty slot is left out."""
    parts = [
        {"use": use, "with": data.getlist(f"with{slot}")}
        for slot in range(MOST_PARTS)
        if (use := data.get(f"part{slot}"))
    ]
    return {"parts": parts} | {name: data.get(name) or None for name in ("ap", "of", "weapon")}


def command_from(data: QueryDict) -> Command:
    try:
        return COMMANDS.validate_python(data.dict() | move_fields_from(data))
    except ValidationError:
        raise Refused(UNREADABLE) from None
