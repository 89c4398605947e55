"""One match, settled by its fights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from .plan import Fight, Plan
from .teams import benches, benches_after

Status = Literal["waiting", "ready", "live", "won", "drawn", "bye", "walkover", "void"]  # void: nobody came


class Feeder(NamedTuple):
    """Where one side of a match comes from."""

    source: str  # a match's key, or a pool's name
    who: Literal["winner", "loser", "runner-up"]


@dataclass(frozen=True)
class Match:
    round: int
    place: int  # within the round, from 1
    sides: tuple[int | None, int | None]  # None is a bye, or someone who has yet to come through
    status: Status = "waiting"
    winner: int | None = None
    fights: tuple[Fight, ...] = ()
    feeders: tuple[Feeder | None, ...] = ()  # for each side, after the first round; None is a bye

    @property
    def key(self) -> str:
        return f"{self.round}-{self.place}"

    @property
    def stamp(self) -> str:
        """Changes with who meets and with each fight, so a form can name what it answers."""
        return "-".join(str(number) for number in (*self.seeds, *(fight.id for fight in self.fights)))

    @property
    def seeds(self) -> tuple[int, ...]:
        return tuple(seed for seed in self.sides if seed)

    @property
    def loser(self) -> int | None:
        return next((seed for seed in self.seeds if seed != self.winner), None) if self.winner else None

    @property
    def is_settled(self) -> bool:
        return self.status not in ("waiting", "ready", "live")

    @property
    def has_begun(self) -> bool:
        return any(fight.state != "called-off" for fight in self.fights)

    @property
    def counted(self) -> tuple[Fight, ...]:
        return tuple(fight for fight in self.fights if fight.state == "over")

    def wins(self, seed: int | None) -> int:
        return sum(1 for fight in self.counted if seed and fight.winner == seed)


def settle(match: Match, plan: Plan, fights: Sequence[Fight], *, draws_stand: bool = False) -> Match:
    """Play a match's fights in order, until it is decided. Where draws do not stand, a drawn fight is fought again."""
    match = replace(match, status="ready")
    for fight in fights:
        if (fight.match, fight.seeds) != (match.key, match.sides):
            continue
        teams = benches(plan, match.seeds, match.counted) if plan.rosters else []
        if not all(bench.could_field(corner) for bench, corner in zip(teams, fight.corners, strict=False)):
            break
        match = replace(match, fights=(*match.fights, fight))
        if fight.state == "live":
            return replace(match, status="live")
        if teams and fight.state == "over":
            left = [seed for seed, bench in zip(match.seeds, benches_after(teams, fight), strict=True) if bench.left]
            if len(left) == 1:
                return replace(match, status="won", winner=left[0])
            if left:
                continue
        if match.wins(fight.winner) > plan.best_of // 2:
            return replace(match, status="won", winner=fight.winner)
        if draws_stand and fight.state == "over" and fight.winner is None:
            return replace(match, status="drawn")
    return forfeited(match, plan, fights) if set(match.seeds) & set(plan.withdrawn) else match


def forfeited(match: Match, plan: Plan, fights: Sequence[Fight]) -> Match:
    """A walkover for the side that has not withdrawn, or void if there is none.

    Someone who went through by this walkover and fought again before withdrawing keeps it, so that those fights stand.
    """
    stayed = [seed for seed in match.seeds if seed not in plan.withdrawn]
    if not stayed and match.seeds and plan.format != "round-robin":
        last = max(match.seeds, key=plan.withdrawn.index)
        stayed = [last for fight in fights if last in fight.seeds and fight.round > match.round]
    return replace(match, status="walkover", winner=stayed[0]) if stayed else replace(match, status="void")
