"""Changing a look. It is free at any time, and shows at once wherever its owner stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Manager, Q
from pydantic import ValidationError

from campaigns.errors import Refused
from characters.figures import Look
from characters.models import Fighter
from characters.rules.look_changes import Change, Difference, changed, difference, dressed, emblem_colors
from characters.rules.looks import MOST_EXTRAS, as_chosen

from .locks import lock, save


@transaction.atomic
def change_look(*, fighter: Fighter, change: Change) -> Difference:
    """A rebuild gets it too, or approving that would bring the old look back."""
    fighter = lock(fighter)
    before = fighter.look
    with refusing_unknown_parts():
        chosen = changed(before, fighter.build.look, change)
    if fighter.is_rebuilding:
        fighter.set_draft(dressed(fighter.draft, chosen))
    fighter.set_build(dressed(fighter.build, chosen))
    save(fighter)
    show_fighter(fighter, before)
    return difference(before, fighter.look)


@contextmanager
def refusing_unknown_parts() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        if error.errors()[0]["type"] == "too_long":
            raise Refused(f"A figure can wear {MOST_EXTRAS} extras. Take one off first.") from None
        raise Refused("There is no such part. Reload the page and choose again.") from None


def show_fighter(fighter: Fighter, before: Look) -> None:
    """Copy a locked fighter's new look to their fights and tournaments."""
    if fighter.look == before:
        return
    fighter.doubles.update(**_copied(before, fighter.look))
    if fighter.is_npc:
        show_npc(fighter.seats, fighter.entries, before, fighter.look)
    else:
        fighter.seats.update(**_copied(before, fighter.look))


def show_npc(seats: "Manager[Any]", entries: "Manager[Any]", before: Look, after: Look) -> None:
    """Fights and tournaments that are over keep the old look, since the new one may be a secret."""
    for rows, is_open in ((seats, Q(encounter__ended=None)), (entries, Q(tournament__won_in_session=None))):
        rows.filter(is_open).update(**_copied(before, after))
        rows.filter(stored_look__isnull=True).update(stored_look=as_chosen(before))


def _copied(before: Look, after: Look) -> dict[str, Any]:
    return {"stored_look": as_chosen(after), **emblem_colors(before, after)}
