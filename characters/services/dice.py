"""Dice outside fights, where nothing is undone and rolled again, so they need no seed."""

from secrets import randbelow

from campaigns.errors import Refused
from characters.rules.story import Dice


def check_typed(dice: Dice, typed: int | None) -> None:
    if typed is not None and typed not in dice.totals:
        raise Refused(f"{dice} shows {dice.totals[0]} to {dice.totals[-1]}.", field="die")


def roll(dice: Dice, typed: int | None = None) -> int:
    """What real dice showed, or else the app's roll."""
    check_typed(dice, typed)
    return sum(randbelow(dice.sides) + 1 for _ in range(dice.count)) if typed is None else typed
