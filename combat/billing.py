"""A fight in one line, for lists and titles."""

from collections.abc import Iterable

from campaigns.rulebook.wording import listed

from . import engine


def billing(sides_and_names: Iterable[tuple[object, str]]) -> str:
    sides: dict[object, list[str]] = {}
    for side, name in sides_and_names:
        sides.setdefault(side, []).append(name)
    return " vs ".join(listed(names) for names in sides.values())


def winners(view: engine.View) -> list[engine.FighterView]:
    return [fighter for fighter in view.fighters if fighter.side == view.winner and fighter.status != "left"]


def by_knock_out(view: engine.View) -> bool:
    losers = [fighter for fighter in view.fighters if fighter.side != view.winner]
    return all(fighter.out for fighter in losers) and any(fighter.status == "out" for fighter in losers)


def result(view: engine.View) -> str:
    if not view.over:
        return ""
    when = f" in round {view.round}" if view.round else ""
    if names := [fighter.name for fighter in winners(view)]:
        return f"{listed(names)} {'wins' if len(names) == 1 else 'win'}{when}"
    return f"Ended{when}, with no winner"


def copy_number(name: str) -> str:
    """What tells "Thug 3" from the others where there is room only for a face."""
    last = name.rpartition(" ")[2]
    return last if last.isdecimal() and len(last) <= 2 else ""
