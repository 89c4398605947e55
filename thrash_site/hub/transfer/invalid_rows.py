"""How a validator says what is wrong with an imported row."""

from collections.abc import Iterable

from pydantic import TypeAdapter

from characters.rules.build import ChosenLook, Color

from .archive import quoted

LOOKS: TypeAdapter[list[ChosenLook | None]] = TypeAdapter(list[ChosenLook | None])
COLOURS = TypeAdapter(list[Color])


class InvalidRow(ValueError):
    """Its message is fit to show."""


def require(fact: object, otherwise: str, *names: object) -> None:
    """Names from the file go in the message's `{}`, quoted."""
    if not fact:
        raise InvalidRow(otherwise.format(*map(quoted, names)))


def require_no_faults(faults: Iterable[str]) -> None:
    for fault in faults:
        raise InvalidRow(fault)
