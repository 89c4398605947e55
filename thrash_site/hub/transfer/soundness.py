"""How a proof says what is wrong with an imported row."""

from collections.abc import Iterable

from pydantic import TypeAdapter

from characters.rules.build import Color

COLOURS = TypeAdapter(list[Color])


class Unsound(ValueError):
    """Its message is fit to show."""


def require(fact: object, otherwise: str) -> None:
    if not fact:
        raise Unsound(otherwise)


def none_of(faults: Iterable[str]) -> None:
    for fault in faults:
        raise Unsound(fault)
