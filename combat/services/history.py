"""A fight's actions, read from its log without those that were undone or corrected.

Most steps store one action. One that the GM makes of several, so that a single undo takes them all back, stores
*plays* and the number of the step that they come after. For a corrected die that is a step some way back, and the
plays replace all that came between.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from combat import engine
from combat.engine.script import export
from combat.models import Encounter
from combat.models.step import PLAYS


@dataclass(frozen=True)
class PlayedAction:
    action: engine.AnyAction | None  # None where only Destiny changed
    balances: Mapping[str, int] = field(default_factory=dict)  # Destiny that the ledger had changed just before


def plays_to_json(plays: Sequence[PlayedAction], *, after: int) -> dict[str, Any]:
    stored = [
        {"action": each.action and engine.action_to_json(each.action), "balances": each.balances} for each in plays
    ]
    return {"format": PLAYS, "after": after, "plays": stored}


def backwards(encounter: Encounter) -> Iterator[tuple[int, list[PlayedAction]]]:
    """From the latest step that stands to the first: the number of the step before it, and its plays."""
    rows = encounter.steps.filter(undoes=None).values_list("number", "follows", "stored_action", "balances")
    steps: dict[int, tuple[int, Any, Any]] = {row[0]: row[1:] for row in rows}
    number = encounter.head
    while number > 1:
        number, stored, balances = steps[number]
        if stored["format"] == PLAYS:
            number = stored["after"]
            yield number, [_play(each["action"], each["balances"]) for each in stored["plays"]]
        else:
            yield number, [_play(stored, balances)]


def _play(action: Mapping[str, Any] | None, balances: Mapping[str, int]) -> PlayedAction:
    return PlayedAction(engine.action_from_json(action) if action else None, balances)


def state_after(encounter: Encounter, number: int) -> engine.State:
    stored = encounter.steps.values_list("stored_state", flat=True).get(number=number)
    return engine.state_from_json(stored, encounter.setup)


def script_of(encounter: Encounter) -> dict[str, Any]:
    """It has the dice that fell and not the seed, so it says nothing of those to come."""
    log: list[engine.AnyAction | Mapping[str, int]] = []
    for _, plays in reversed(list(backwards(encounter))):
        for play in plays:
            log += [play.balances, play.action] if play.action else [play.balances]
    return export(encounter.setup, log)
