"""Who meets whom, in each format."""

from collections.abc import Callable, Iterable

from .bracket import Bracket
from .matches import Match, settle
from .plan import Fight, Format, Plan
from .standings import standings


def seeded_order(size: int) -> list[int | None]:
    """The first round from top to bottom. The best seeds meet last, and get the byes (None)."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return [seed if seed <= size else None for seed in order]


def _elimination(plan: Plan, fights: tuple[Fight, ...]) -> Bracket:
    field, round = seeded_order(plan.size), 0
    matches: list[Match] = []
    while len(field) > 1:
        round += 1
        this_round = [
            Match(round, place, sides, "bye", winner=sides[0])
            if round == 1 and None in sides
            else settle(Match(round, place, sides), plan, fights)
            for place, sides in enumerate(zip(field[::2], field[1::2], strict=True), 1)
        ]
        matches += this_round
        field = [match.winner for match in this_round]
    return Bracket(plan, fights, tuple(matches), champions=tuple(seed for seed in field if seed))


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
    champions = tuple(row.seed for row in table if row.place == 1 and is_over)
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
        benches = [bench if bench[0] == match.winner else bench[1:] for bench in benches]
    return Bracket(plan, fights, tuple(matches), champions=plan.teams[0 if benches[0] else 1])


_FORMATS: dict[Format, Callable[[Plan, tuple[Fight, ...]], Bracket]] = {
    "elimination": _elimination,
    "round-robin": _round_robin,
    "relay": _relay,
}


def draw(plan: Plan, fights: Iterable[Fight] = ()) -> Bracket:
    """`fights` are in the order in which they were fought."""
    return _FORMATS[plan.format](plan, tuple(fights))
