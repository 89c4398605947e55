"""Who meets whom, in each format."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from .bracket import Bracket
from .knock_out import double_elimination, tree
from .matches import Match, settle
from .plan import Fight, Format, Plan
from .pools import all_play_all, pools
from .standings import standings


def seeded_order(size: int) -> list[int | None]:
    """The first round from top to bottom. The best seeds meet last, and get the byes (None)."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return [seed if seed <= size else None for seed in order]


def _first_round(plan: Plan, fights: tuple[Fight, ...]) -> list[Match]:
    field = seeded_order(plan.size)
    return [
        Match(1, place, sides, "bye", winner=sides[0])
        if None in sides
        else settle(Match(1, place, sides), plan, fights)
        for place, sides in enumerate(zip(field[::2], field[1::2], strict=True), 1)
    ]


def _elimination(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    matches = tree(_first_round(plan, fights), plan, fights)
    return Bracket(plan, fights, tuple(matches), champions=plan.still_in([matches[-1].winner]))


def _double(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    return double_elimination(_first_round(plan, fights), plan, fights)


def _round_robin(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    matches = all_play_all([plan.seeds], plan, fights)
    table = standings(plan, matches)
    is_over = all(match.is_settled for match in matches)
    champions = plan.still_in(row.seed for row in table if row.place == 1 and is_over)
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
    teams_left = (team for team, bench in zip(plan.teams, benches, strict=True) if plan.still_in(bench))
    return Bracket(plan, fights, tuple(matches), champions=plan.still_in(next(teams_left, ())))


_FORMATS: dict[Format, Callable[[Plan, tuple[Fight, ...]], Bracket]] = {
    "elimination": _elimination,
    "round-robin": _round_robin,
    "relay": _relay,
    "double": _double,
    "pools": pools,
}


def draw(plan: Plan, fights: Iterable[Fight] = ()) -> Bracket:
    """`fights` are in the order in which they were fought."""
    fights = tuple(fights)
    bracket = _FORMATS[plan.format](plan, fights)
    while struck := bracket.struck:  # a walkover cannot rest on a later fight that is struck out
        bracket = _FORMATS[plan.format](plan, tuple(fight for fight in bracket.fights if fight not in struck))
    return replace(bracket, fights=fights)
