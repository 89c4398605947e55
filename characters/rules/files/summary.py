"""A worked-out sheet as plain JSON, for other programs."""

from dataclasses import asdict
from typing import Any

from ..legality import Review
from ..move import Move
from ..sheet import Sheet

DERIVED = ("finesse", "force", "precision", "health", "ki", "super_limit", "initiative")
MOVE_NUMBERS = ("ap", "av", "damage", "move", "ki", "super")


def sheet_summary(sheet: Sheet, review: Review) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "power_level": sheet.power_level,
        "groove": sheet.groove,
        "attributes": dict(sheet.attributes),
        "techniques": dict(sheet.techniques),
        **{name: getattr(sheet, name).total for name in DERIVED},
        "foci": list(sheet.foci),
        "maneuvers": {key: _move(move) for key, move in sheet.moves.items()},
        "traits": [{"id": trait.id, "ranks": trait.ranks, "note": trait.note} for trait in sheet.traits],
        "problems": [asdict(problem) for problem in review.problems],
        "reminders": [reminder.message for reminder in review.reminders],
    }


def effects_of(move: Move) -> str:
    """What a post says of a move after its numbers."""
    hits = (f"hit {n} has AV {hit.av}, damage {hit.damage}" for n, hit in enumerate(move.hits, 1) if move.parts)
    return "; ".join((*move.notes, *hits))


def _move(move: Move) -> dict[str, Any]:
    numbers = {name: value and value.total for name in MOVE_NUMBERS for value in [getattr(move, name)]}
    parts = {"parts": [{"key": part.key, **_move(part)} for part in move.parts]} if move.parts else {}
    return {"id": move.id, "name": move.name, **numbers, "notes": list(move.notes), **parts}
