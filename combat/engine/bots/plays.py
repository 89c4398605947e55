"""Attacks and defences as plain numbers, and quick forecasts of what they do.

These are estimates, made thousands of times a second. The exact figures are in `odds`.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from combat.engine.actions import Action
from combat.engine.dice import D10

FACES = range(1, D10 + 1)
NEVER = 999  # Success Points that no roll reaches
RoundDefense = tuple[str, int] | None  # a round-long defence that is up: its key and its total


@lru_cache(maxsize=4096)
def leads_by(points: int) -> float:
    """The chance that one d10 is at least this far above another."""
    return sum(a - b >= points for a in FACES for b in FACES) / D10**2


def trails_by(points: int) -> float:
    """The chance that one d10 is at most this far below another."""
    return leads_by(-points)


@lru_cache(maxsize=4096)
def at_most(face: int) -> float:
    return 1 - reaches(face + 1)


@lru_cache(maxsize=4096)
def reaches(face: float) -> float:
    """The chance that a d10 shows at least this."""
    return max(0.0, min(1.0, (D10 + 1 - face) / D10))


class ExpectedDefense(NamedTuple):
    """A defence that works against a hit."""

    key: str
    av: int
    chip: int
    free: bool


class Parry(NamedTuple):
    """One way to meet a hit without countering it."""

    action: Action
    av: int | None = None  # or the total, if it does not roll; None is to take the hit
    rolls: bool = False
    cost: tuple[int, int, int] = (0, 0, 0)  # AP, Ki and Super
    chip: int = 0
    strikes_back: int = 0  # damage that it does by succeeding
    floors: bool = False
    follow_up: int = 0  # damage that it may then roll for
    penalty: Literal["adds", "resets", "ends", "none"] = "adds"

    def defenses_added(self, so_far: int) -> int:
        """How much this changes the count of defences that penalise later ones."""
        if self.penalty == "adds":
            return 1
        return 0 if self.penalty == "none" else 1 - so_far if self.penalty == "resets" else -1 - so_far


class Landing(NamedTuple):
    """One strike against the best defence."""

    hits: float
    floors: float
    damage: tuple[tuple[int, float], ...]  # each amount, and its chance
    mean: float
    more: tuple[float, ...]  # the chance of each extra strike


@dataclass(frozen=True, slots=True, eq=False)
class ExpectedHit:
    """One hit of a move, on one foe."""

    av: int
    soft: int  # damage through hardening
    hard: int  # and past it
    hard_at: int  # each of these is in Success Points
    floors_at: int
    more_at: tuple[int, ...]
    guards: tuple[ExpectedDefense, ...]
    holds: bool
    freezes: int
    trap: tuple[int, int] | None  # the Action Value and the damage of an intercept that may be set for it
    repeats: tuple["ExpectedHit", ...] = ()  # the later strikes that it is sure to make
    extra: "ExpectedHit | None" = None  # what each further one is

    def damage(self, points: int) -> int:
        return self.hard if points >= self.hard_at else self.soft

    def landing(self, gap: int, wall: RoundDefense) -> Landing:
        """`gap` is how far the foe's defences are down."""
        options = []
        for guard in self.guards:
            if wall and guard.key == wall[0]:
                options.append(self._landing(guard.chip, wall[1] - self.av, rolled=False))
            elif guard.free:
                options.append(self._landing(guard.chip, guard.av - gap - self.av, rolled=True))
        return min(options, key=lambda each: each.mean) if options else self._landing(0, -self.av, rolled=False)

    def _landing(self, chip: int, behind: int, *, rolled: bool) -> Landing:
        wins_by = leads_by if rolled else reaches
        hits, hard = wins_by(behind + 1), wins_by(behind + max(1, self.hard_at))
        damage = ((chip, 1 - hits), (self.soft, hits - hard), (self.hard, hard))
        more = tuple(wins_by(behind + points) for points in self.more_at)
        mean = sum(amount * chance for amount, chance in damage)
        return Landing(hits, wins_by(behind + max(1, self.floors_at)), damage, mean, more)


class Forecast(NamedTuple):
    mean: float
    damage: Mapping[int, float]  # the chance of each amount
    floors: float
    holds: float
    freezes: float  # AP taken
    strikes: float  # defences drawn


@dataclass(frozen=True, slots=True, eq=False)
class Play:
    """An attack with its add-ons, and perhaps a jump before it."""

    action: Action
    hits: tuple[ExpectedHit, ...]
    ap: int
    ki: int
    super: int
    span: int  # hexes from which it can be started
    penalty: int  # for each earlier defence
    jump: str | None = None
    sure: float = 1  # the chance of passing its Super Finesse check
    ranged: bool = False
    grapple: bool = False
    area: bool = False
    dives: bool = False
    partial: bool = False
    _forecasts: dict[tuple[int, RoundDefense, bool], Forecast] = field(default_factory=dict)

    @property
    def plain(self) -> bool:
        """Whether it has no jump, add-on or amount."""
        return not (self.jump or self.action.add or self.action.amount)

    def forecast(self, gap: int = 0, wall: RoundDefense = None, *, rest: bool = False) -> Forecast:
        """With `rest`, only what follows the first strike."""
        found = self._forecasts.get((gap, wall, rest))
        if found is None:
            found = self._forecasts[gap, wall, rest] = self._forecast(gap, wall, rest)
        return found

    def _forecast(self, gap: int, wall: RoundDefense, rest: bool) -> Forecast:
        damage: Mapping[int, float] = {0: 1.0}
        stays_up, holds, freezes, strikes = 1.0, 0.0, 0.0, 0.0
        for hit in self.hits:
            more = hit.landing(gap + self.penalty * round(strikes), wall).more
            series = [(each, 1.0) for each in (hit, *hit.repeats)] + [(hit.extra or hit, chance) for chance in more]
            for strike, made in series[1:] if rest and hit is self.hits[0] else series:
                landing = strike.landing(gap + self.penalty * round(strikes), wall)
                damage = _added(damage, landing.damage, made)
                stays_up *= 1 - made * landing.floors
                holds = max(holds, made * landing.hits * strike.holds)
                freezes += made * landing.hits * strike.freezes
                strikes += made
        sure = self.sure
        damage = _added({0: 1.0}, tuple(damage.items()), sure)
        mean = sum(amount * chance for amount, chance in damage.items())
        return Forecast(mean, damage, sure * (1 - stays_up), sure * holds, sure * freezes, sure * strikes)


def _added(so_far: Mapping[int, float], damage: tuple[tuple[int, float], ...], made: float) -> Mapping[int, float]:
    found: dict[int, float] = defaultdict(float)
    for amount, chance in (*((amount, chance * made) for amount, chance in damage), (0, 1 - made)):
        if chance > 1e-9:
            for before, its_chance in so_far.items():
                found[before + amount] += chance * its_chance
    return found
