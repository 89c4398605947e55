"""Like `signatures.py`, for functions that need no Django."""

from combat import engine
from combat.commentary.highlights import BLOWS
from combat.commentary.result import KNOCK_OUT, as_fought
from combat.engine import kinds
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


def cue_of(event: engine.Event) -> tuple[str, str]:
    """Now `combat.stage.direct`. This gives the name of an effect and its words, or two empty strings."""
    data = event.common
    if "shout" in data:  # a module's, which may name its cue too
        return data.get("cue", "super"), data["shout"]
    if attack := event.read(kinds.ATTACK, kinds.COUNTER):
        if attack["number"] > 1:
            return "next-hit", attack["hit"]
        return "super" if attack["is_super"] else event.kind, attack["move"]
    if (used := event.read(kinds.USES)) and used["is_super"]:
        return "super", used["move"]
    if "buffer" in data:
        return "blow", f"−{data['absorbed']} {data['buffer']}"
    if (harm := event.read(*BLOWS)) and harm["damage"]:
        return "crash" if event.kind == kinds.CRASH else "blow", f"−{harm['damage']}"
    if blocked := event.read(kinds.BLOCKED):
        return "save", f"Block −{blocked['damage']}" if blocked["damage"] else "Block"
    if event.kind == kinds.DEFENDED:
        return "save", "Miss"
    if wind := event.read(kinds.SECOND_WIND):
        return "heal", f"+{wind['amount']}"
    if (dropped := event.read(kinds.DROPS_OUT)) and dropped["status"] == "out":
        return "knock-out", "K.O."
    if newcomer := event.read(kinds.JOINS, kinds.APPEARS):
        return "challenger", newcomer["name"]
    return ("round", f"Round {begun['round']}") if (begun := event.read(kinds.ROUND)) else ("", "")
