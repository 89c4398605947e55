"""Who meets whom, in each format."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from .bracket import Bracket
from .matches import Match, forfeited, settle
from .plan import Fight, Format, Plan
from .standings import standings


def seeded_order(size: int) -> list[int | None]:
    """The first round from top to bottom. The best seeds meet last, and get the byes (None)."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return [seed if seed <= size else None for seed in order]


def _elimination(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    field = seeded_order(plan.size)
    this_round = [
        Match(1, place, sides, "bye", winner=sides[0])
        if None in sides
        else settle(Match(1, place, sides), plan, fights)
        for place, sides in enumerate(zip(field[::2], field[1::2], strict=True), 1)
    ]
    matches = list(this_round)
    while len(this_round) > 1:
        feeders = zip(this_round[::2], this_round[1::2], strict=True)
        this_round = [_between_winners(first, second, plan, fights) for first, second in feeders]
        matches += this_round
    winner = matches[-1].winner
    return Bracket(plan, fights, tuple(matches), champions=_still_in(plan, [winner] if winner else []))


def _between_winners(first: Match, second: Match, plan: Plan, fights: tuple[Fight, ...]) -> Match:
    match = Match(first.round + 1, second.place // 2, (first.winner, second.winner))
    if not (first.is_settled and second.is_settled):
        return match
    return settle(match, plan, fights) if len(match.seeds) == 2 else forfeited(match, plan, fights)


def _round_robin(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    """The circle method, turned so that the first two seeds meet in the last round. With an odd field one sits out."""
    circle = list(range(1, plan.size + plan.size % 2 + 1))
    matches: list[Match] = []
    for round in range(1, len(circle)):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        pairs = sorted((min(pair), max(pair)) for pair in facing if max(pair) <= plan.size)
        for place, sides in enumerate(pairs, 1):
            matches.append(settle(Match(round, place, sides), plan, fights, draws_stand=plan.best_of == 1))
        circle.insert(1, circle.pop())
    table = standings(plan, matches)
    is_over = all(match.is_settled for match in matches)
    champions = _still_in(plan, (row.seed for row in table if row.place == 1 and is_over))
    return Bracket(plan, fights, tuple(matches), champions, table)


def _relay(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    """The winner stays on. A draw puts both out, unless they are the last on both teams."""
    benches = [list(team) for team in plan.teams]
    matches: list[Match] = []
    while all(benches):
        match = Match(len(matches) + 1, 1, (benches[0][0], benches[1][0]))
        match = settle(match, plan, fights, draws_stand=any(len(bench) > 1 for bench in benches))
        matches.append(match)
        if not match.is_settled:
            return Bracket(plan, fights, tuple(matches))
        # A bout that is not fought puts out only one, the first to withdraw, so later bouts keep their numbers.
        stays = max(match.seeds, key=plan.withdrawn.index) if match.status == "void" else match.winner
        benches = [bench if bench[0] == stays else bench[1:] for bench in benches]
    teams_left = (team for team, bench in zip(plan.teams, benches, strict=True) if _still_in(plan, bench))
    return Bracket(plan, fights, tuple(matches), champions=_still_in(plan, next(teams_left, ())))


def _still_in(plan: Plan, seeds: Iterable[int]) -> tuple[int, ...]:
    return tuple(seed for seed in seeds if seed not in plan.withdrawn)


_FORMATS: dict[Format, Callable[[Plan, tuple[Fight, ...]], Bracket]] = {
    "elimination": _elimination,
    "round-robin": _round_robin,
    "relay": _relay,
}


def draw(plan: Plan, fights: Iterable[Fight] = ()) -> Bracket:
    """`fights` are in the order in which they were fought."""
    fights = tuple(fights)
    bracket = _FORMATS[plan.format](plan, fights)
    while struck := bracket.struck:  # a walkover cannot rest on a later fight that is struck out
        bracket = _FORMATS[plan.format](plan, tuple(fight for fight in bracket.fights if fight not in struck))
    return replace(bracket, fights=fights)
