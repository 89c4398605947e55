"""A match between teams: one of each fights, the winner stays on, and a team loses when all of it is out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .plan import Corner, Fight, Plan


@dataclass
class Bench:
    """How a team stands within one match. Its members are known by their number in the tournament."""

    members: tuple[int, ...]
    out: set[int] = field(default_factory=set)
    stays_on: int | None = None
    pools: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)  # Health and Ki, once they are known

    @property
    def left(self) -> list[int]:
        return [number for number in self.members if number not in self.out]

    def next_up(self, order: Sequence[int]) -> int:
        return self.stays_on or next(number for number in (*order, *self.left) if number in self.left)

    def could_field(self, corner: Corner) -> bool:
        numbers = [each.number for each in corner.members]
        return not numbers or (set(numbers) <= set(self.left) and self.stays_on in (None, numbers[0]))

    def after(self, corner: Corner, *, won: bool) -> "Bench":
        """A result with no members was typed in for the whole match."""
        if corner.last_in is None:
            return Bench(self.members, self.out if won else set(self.members))
        resting = [each for each in corner.members if each.number != corner.last_in]
        health, ki = self.pools.get(corner.last_in, (None, None))
        pools = self.pools | {each.number: (each.health, each.ki) for each in resting}
        pools[corner.last_in] = (
            health if corner.health is None else corner.health,
            ki if corner.ki is None else corner.ki,
        )
        out = self.out | {each.number for each in resting if each.health == 0} | (set() if won else {corner.last_in})
        return Bench(self.members, out, corner.last_in if won else None, pools)


def benches(plan: Plan, seeds: Sequence[int], counted: Sequence[Fight]) -> list[Bench]:
    """After these fights. If the last of both teams draw, those two meet again, fresh."""
    now = [Bench(plan.rosters[seed - 1]) for seed in seeds]
    for fight in counted:
        after = benches_after(now, fight)
        now = after if any(bench.left for bench in after) else [Bench(each.members, each.out) for each in now]
    return now


def benches_after(before: Sequence[Bench], fight: Fight) -> list[Bench]:
    return [
        bench.after(corner, won=corner.seed == fight.winner)
        for bench, corner in zip(before, fight.corners, strict=True)
    ]
