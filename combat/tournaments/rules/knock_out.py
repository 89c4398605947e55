"""Knock-out trees: single elimination, and double elimination with its losers' bracket."""

from dataclasses import replace
from typing import Literal

from .bracket import Bracket
from .matches import Feeder, Match, forfeited, settle
from .plan import Fight, Plan

Stage = Literal["winners", "losers", "grand final"]
Source = tuple[Match, Literal["winner", "loser"]]


def tree(first_round: list[Match], plan: Plan, fights: tuple[Fight, ...]) -> list[Match]:
    """With every later round, down to the final."""
    matches, this_round = list(first_round), first_round
    while len(this_round) > 1:
        this_round = _round(this_round[0].round + 1, _in_pairs(this_round, "winner"), plan, fights)
        matches += this_round
    return matches


def double_rounds(size: int) -> list[tuple[Stage, int]]:
    """In playing order, each round's stage and its number there. The second grand final is the reset."""
    rounds: list[tuple[Stage, int]] = [("winners", 1)]
    for number in range(2, (size - 1).bit_length() + 1):
        rounds += [("losers", 2 * number - 3), ("winners", number), ("losers", 2 * number - 2)]
    return [*rounds, ("grand final", 1), ("grand final", 2)]


def double_elimination(first_round: list[Match], plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    matches, winners = list(first_round), first_round
    below: list[Source] = [(match, "loser") for match in winners]

    def play(pairs: list[tuple[Source, Source]]) -> list[Match]:
        played = _round(matches[-1].round + 1, pairs, plan, fights)
        matches.extend(played)
        return played

    turn_over = True  # every other round's losers drop in from the far end, which puts rematches off
    while len(winners) > 1:
        survivors = play(list(zip(below[::2], below[1::2], strict=True)))
        winners = play(_in_pairs(winners, "winner"))
        dropping = zip(survivors, winners[::-1] if turn_over else winners, strict=True)
        below = [(match, "winner") for match in play([((up, "winner"), (down, "loser")) for up, down in dropping])]
        turn_over = not turn_over
    [final] = play([((winners[0], "winner"), below[0])])
    if final.status == "won" and final.winner == final.sides[1]:
        [final] = play([((final, "loser"), (final, "winner"))])
    return Bracket(plan, fights, tuple(matches), champions=plan.still_in([final.winner]))


def _in_pairs(matches: list[Match], who: Literal["winner", "loser"]) -> list[tuple[Source, Source]]:
    return [((first, who), (second, who)) for first, second in zip(matches[::2], matches[1::2], strict=True)]


def _round(round: int, pairs: list[tuple[Source, Source]], plan: Plan, fights: tuple[Fight, ...]) -> list[Match]:
    return [_between(Match(round, place, (None, None)), pair, plan, fights) for place, pair in enumerate(pairs, 1)]


def _between(match: Match, sources: tuple[Source, Source], plan: Plan, fights: tuple[Fight, ...]) -> Match:
    first, second = (earlier.winner if who == "winner" else earlier.loser for earlier, who in sources)
    feeders = tuple(None if _is_empty(source) else Feeder(source[0].key, source[1]) for source in sources)
    match = replace(match, sides=(first, second), feeders=feeders)
    if not all(earlier.is_settled or _is_empty((earlier, who)) for earlier, who in sources):
        return match
    if None in feeders:
        return replace(match, status="bye", winner=first or second)
    return settle(match, plan, fights) if len(match.seeds) == 2 else forfeited(match, plan, fights)


def _is_empty(source: Source) -> bool:
    """Whether the draw leaves nobody to come from there, whatever the results."""
    match, who = source
    places = sum(feeder is not None for feeder in match.feeders) if match.feeders else len(match.seeds)
    return places < (1 if who == "winner" else 2)
