"""Tags for the printed sheet and cards."""

from collections.abc import Mapping
from typing import Any

from django import template

from characters.rules.outline import MoveRow

register = template.Library()


@register.inclusion_tag("characters/print/sheet.html")
def printed_sheet(context: Mapping[str, Any], line_art: bool = False) -> dict[str, Any]:
    return {**context, "line_art": line_art}


@register.filter
def in_threes(groups: list[tuple[str, str, list[MoveRow]]]) -> list[list[MoveRow]]:
    rows = [row for _, _, rows in groups for row in rows]
    return [rows[start : start + 3] for start in range(0, len(rows), 3)]
