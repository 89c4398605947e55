"""Like `signatures.py`, for functions that need no Django."""

from combat import engine
from combat.commentary.result import KNOCK_OUT, as_fought
from thrash_site.server.system import has_font


def winners(view: engine.View) -> list[engine.FighterView]:
    """Now `Result.winners`."""
    return [fighter for fighter in view.fighters if fighter in as_fought(view).winners]


def by_knock_out(view: engine.View) -> bool:
    """Now `Result.shout`."""
    return as_fought(view).shout == KNOCK_OUT


def result(view: engine.View) -> str:
    """Now `Result.text`."""
    return as_fought(view).text if view.over else ""


def has_japanese_font() -> bool:
    """Now `has_font`."""
    return has_font(":lang=ja")
