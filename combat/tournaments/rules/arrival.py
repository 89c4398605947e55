"""The shape in which an entrant comes to a match's next fight."""

from characters.rules import Sheet
from combat.engine import Rules
from combat.engine.rest import Pools, rested

from .bracket import Bracket
from .matches import Match
from .plan import Fight
from .teams import Bench


def arrival(bracket: Bracket, match: Match, seed: int, sheet: Sheet, rules: Rules, reserves: int) -> Pools | None:
    """None at the start of a match, where the tournament has no say."""
    fresh = fresh_pools(sheet, reserves)
    if match.counted and not reserves:
        return fresh
    pools = fresh
    for fight in match.counted:
        pools = rested(sheet, _left(fight, seed, pools), rules, minutes=rules["match-rest-minutes"], reserves=reserves)
        pools = Pools(max(1, pools.health), pools.ki, pools.reserve)
    if match.counted:
        return pools
    if bracket.plan.format != "relay":
        return None
    stint = [fight for earlier in bracket.matches_of(seed) for fight in earlier.counted]
    for fight in stint:
        pools = _left(fight, seed, pools)
    return Pools(max(1, pools.health), pools.ki, pools.reserve) if stint else None


def member_arrival(bench: Bench, number: int, usual: Pools) -> Pools:
    """A team's member keeps what they have left until the match is over."""
    health, ki = bench.pools.get(number, (None, None))
    return Pools(usual.health if health is None else max(1, health), usual.ki if ki is None else ki, usual.reserve)


def fresh_pools(sheet: Sheet, reserves: int) -> Pools:
    return Pools(sheet.health.total, sheet.ki.total, sheet.health.total * reserves)


def _left(fight: Fight, seed: int, before: Pools) -> Pools:
    """Where a typed result does not say, the winner is as they were and anyone else was knocked out."""
    corner = fight.corner(seed)
    health = before.health if fight.winner == seed else 0
    return Pools(
        health if corner.health is None else corner.health,
        before.ki if corner.ki is None else corner.ki,
        before.reserve if corner.reserve is None else corner.reserve,
    )
