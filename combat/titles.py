"""Short names for lists and titles: a fight's line-up, a copy's number, a bot."""

from collections.abc import Iterable

from campaigns.rulebook.wording import listed
from combat.engine.bots import STRENGTHS, TEMPERAMENTS, Bot


def line_up(sides_and_names: Iterable[tuple[object, str]]) -> str:
    sides: dict[object, list[str]] = {}
    for side, name in sides_and_names:
        sides.setdefault(side, []).append(name)
    return " vs ".join(listed(names) for names in sides.values())


def copy_number(name: str) -> str:
    """What tells "Thug 3" from the others where there is room only for a face."""
    last = name.rpartition(" ")[2]
    return last if last.isdecimal() and len(last) <= 2 else ""


def bot_name(bot: Bot) -> str:
    """Such as "Champion bot" or "Rookie zoner bot"."""
    manner = "" if bot.temperament == Bot().temperament else f" {TEMPERAMENTS[bot.temperament].name.lower()}"
    return f"{STRENGTHS[bot.strength].name}{manner} bot"
