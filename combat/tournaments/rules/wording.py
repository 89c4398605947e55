"""Brackets in words."""

from collections.abc import Iterator, Mapping

from campaigns.rulebook.wording import listed

from .bracket import Bracket
from .knock_out import double_rounds
from .matches import Feeder, Match
from .plan import Fight, Plan
from .pools import pairings, pool_name, pool_rounds, pools_of

Names = Mapping[int, str]
_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")


def _knock_out_round(round: int, last: int) -> str:
    to_go = last - round
    return _LAST_ROUNDS[to_go] + ("s" if to_go else "") if to_go < len(_LAST_ROUNDS) else f"Round {round}"


def _double_round(size: int, round: int) -> str:
    rounds = double_rounds(size)
    stage, number = rounds[round - 1]
    if stage == "grand final":
        return "Grand final" if number == 1 else "Grand final reset"
    return f"{stage.title()}’ " + (f"round {number}" if (stage, number + 1) in rounds else "final")


def round_name(plan: Plan, round: int) -> str:
    match plan.format:
        case "relay":
            return f"Bout {round}"
        case "elimination":
            return _knock_out_round(round, (plan.size - 1).bit_length())
        case "double":
            return _double_round(plan.size, round)
        case "pools" if round > (before := pool_rounds(plan.size)):
            name = _knock_out_round(round, before + len(pools_of(plan.size)).bit_length())
            return "Last 16" if name.startswith("Round") else name
    return f"Round {round}"


def match_name(plan: Plan, match: Match) -> str:
    if plan.format == "pools" and match.round <= pool_rounds(plan.size):
        index, pool = next((n, pool) for n, pool in enumerate(pools_of(plan.size)) if match.sides[0] in pool)
        pairs = [pair for pairs in pairings(pool) for pair in pairs]
        return f"{pool_name(index)}, match {next(n for n, pair in enumerate(pairs, 1) if pair == match.sides)}"
    name = round_name(plan, match.round)
    if plan.format == "relay" or name.lower().endswith(("final", "reset")):
        return name
    return f"{name[:-1]} {match.place}" if name[:-1] in _LAST_ROUNDS else f"{name}, match {match.place}"


def awaited(bracket: Bracket, feeder: Feeder) -> str:
    """What stands in a match until someone comes through."""
    earlier = bracket.by_key.get(feeder.source)
    if earlier is None:
        return f"{feeder.source} {feeder.who}"
    if earlier.is_settled:
        return "Nobody"
    if None in earlier.feeders:
        return awaited(bracket, next(filter(None, earlier.feeders)))
    return f"{feeder.who.title()} of {match_name(bracket.plan, earlier).lower()}"


def fight_result(fight: Fight, names: Names, members: Names | None = None) -> str:
    """With the names of the teams' `members`, it says who finished the fight for each."""
    first, second = (members[each.last_in] if members and each.last_in else names[each.seed] for each in fight.corners)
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
