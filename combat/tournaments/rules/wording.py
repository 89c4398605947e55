"""Brackets in words."""

from collections.abc import Iterator, Mapping

from campaigns.rulebook.wording import listed

from .bracket import Bracket
from .matches import Match
from .plan import Fight, Plan

Names = Mapping[int, str]
_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")


def _rounds_to_go(plan: Plan, round: int) -> int:
    return (plan.size - 1).bit_length() - round


def round_name(plan: Plan, round: int) -> str:
    if plan.format == "relay":
        return f"Bout {round}"
    if plan.format == "elimination" and (to_go := _rounds_to_go(plan, round)) < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[to_go] + ("s" if to_go else "")
    return f"Round {round}"


def match_name(plan: Plan, match: Match) -> str:
    name = round_name(plan, match.round)
    if plan.format == "relay" or name == _LAST_ROUNDS[0]:
        return name
    return f"{name[:-1]} {match.place}" if name[:-1] in _LAST_ROUNDS else f"{name}, match {match.place}"


def fight_result(fight: Fight, names: Names) -> str:
    first, second = (names[seed] for seed in fight.seeds)
    if fight.state != "over":
        return f"{first} vs {second}, {'under way' if fight.state == 'live' else 'called off'}"
    if fight.winner is None:
        return f"{first} and {second} drew"
    return f"{first} beat {second}" if fight.winner == fight.seeds[0] else f"{second} beat {first}"


def champion(bracket: Bracket, names: Names) -> str:
    return listed([names[seed] for seed in bracket.champions])


def consequences(before: Bracket, after: Bracket, names: Names) -> Iterator[str]:
    """What a change does beyond itself: to the fights since, to who meets whom, and to the title."""
    struck = [fight for fight in after.struck if fight.state != "called-off"]
    for was in before.matches:
        name, now = match_name(before.plan, was), after.by_key.get(was.key)
        for old, new in zip(was.sides, now.sides if now else was.sides, strict=True):
            if old and old != new:
                yield (
                    f"{name}: {names[new]} replaces {names[old]}." if new else f"{name}: {names[old]} loses the place."
                )
        for fight in struck:
            if fight.match == was.key:
                yield f"{name}: “{fight_result(fight, names)}” is struck out."
    if before.champions and before.champions != after.champions:
        if after.champions:
            yield f"The title goes to {champion(after, names)}, not {champion(before, names)}."
        else:
            then = "nobody is left to win it" if after.is_over else "the tournament goes on"
            yield f"The title is taken back from {champion(before, names)}, and {then}."
