"""Findings, as the figures and charts of a page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, hypot

from campaigns.rulebook.wording import listed
from combat.charts import Bar, BarChart, Scale
from combat.engine.bots import Tally, wilson
from combat.engine.odds import percent

from .plans import LabEntrant, LabFindings

SHARE = Scale(0, 1)
MOST_MOVES = 14
MOST_LENGTHS = 10
# The least share of wins for which each is said of the party.
VERDICTS = (
    (0.95, "A walkover"),
    (0.75, "The party’s to lose"),
    (0.4, "A real fight"),
    (0.15, "Uphill"),
    (0, "A beating"),
)


@dataclass(frozen=True)
class Rate:
    wins: int
    fights: int

    def __str__(self) -> str:
        return f"{self.percent}%"

    @property
    def share(self) -> float:
        return self.wins / self.fights

    @property
    def percent(self) -> int:
        return percent(Fraction(self.wins, self.fights))

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.fights)

    @property
    def range(self) -> str:
        low, high = self.interval
        return f"{100 * low:.0f}–{100 * high:.0f}%"

    @property
    def heat(self) -> int:
        """From 0, for nearly always losing, to 4."""
        return sum(self.share > edge for edge in (0.2, 0.4, 0.6, 0.8))

    def bar(self, label: str, ink: int = 0) -> Bar:
        return Bar(label, self.share, str(self), self.interval, ink)


@dataclass(frozen=True)
class Shift:
    """One rate, before and after a change."""

    name: str
    before: Rate
    after: Rate

    @property
    def points(self) -> str:
        return f"{self.after.percent - self.before.percent:+}".replace("-", "−").replace("+0", "±0")

    @property
    def direction(self) -> int:
        """0 unless the difference's 95% interval (Newcombe's) leaves out no change at all."""
        low, high = sorted((self.before, self.after), key=lambda rate: rate.share)
        if high.share - low.share <= hypot(high.share - high.interval[0], low.interval[1] - low.share):
            return 0
        return 1 if high is self.after else -1

    @property
    def chart(self) -> BarChart:
        return BarChart(f"{self.name}: wins", [self.before.bar("Before", 3), self.after.bar("After")], SHARE)


def _pooled(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


class Report:
    def __init__(self, findings: LabFindings) -> None:
        self.question, self.cast = findings.question, findings.question.cast
        self.trials = [(trial, score.tally) for trial, score in zip(self.question.trials, findings.scores, strict=True)]
        self.names = {entry.key: entry.name for entry in self.cast}

    def among(self, *keys: str, world: int = 0) -> Tally:
        """Every fight in that world that had all of these in it."""
        return _pooled(
            tally
            for trial, tally in self.trials
            if trial.world == world and (trial.pair is None or all(key in trial.pair for key in keys))
        )

    def rate(self, key: str, *against: str, world: int = 0) -> Rate:
        tally = self.among(key, *against, world=world)
        return Rate(tally.wins[key], tally.fights)

    @cached_property
    def whole(self) -> Tally:
        return self.among()

    @property
    def rounds(self) -> float:
        return self.whole.mean_rounds

    @property
    def lengths(self) -> BarChart:
        rounds = self.whole.rounds
        first, last = min(rounds), max(rounds)
        step, bars = ceil((last - first + 1) / MOST_LENGTHS), []
        for low in range(first, last + 1, step):
            share = Rate(sum(rounds[each] for each in range(low, low + step)), self.whole.fights)
            label = f"{low}–{low + step - 1} rounds" if step > 1 else f"{low} round{'s' * (low != 1)}"
            bars.append(Bar(label, share.share, str(share), ink=3))
        return BarChart("How many fights were of each length", bars)

    def damage_by_move(self, world: int = 0) -> defaultdict[tuple[str, str], float]:
        """For each fight that its owner was in."""
        fights = {key: self.among(key, world=world).fights for key in self.names}
        each = [(move, total / fights[move[0]]) for move, total in self.among(world=world).damage.items()]
        return defaultdict(float, each)

    @property
    def moves(self) -> BarChart:
        """Copies of one NPC count together."""
        owners = {entry.key: (entry.copy_of or entry.name, self.ink(entry)) for entry in self.cast}
        copies = Counter(owners.values())
        pooled: defaultdict[tuple[str, int], float] = defaultdict(float)
        for (key, move), damage in self.damage_by_move().items():
            (name, ink), count = owners[key], copies[owners[key]]
            pooled[f"{name}{f' ×{count}' if count > 1 else ''}: {move}", ink] += damage
        bars = [Bar(label, damage, f"{damage:.1f}", ink=ink) for (label, ink), damage in pooled.items() if damage]
        return BarChart("Damage in an average fight, by move", sorted(bars, key=lambda bar: -bar.value)[:MOST_MOVES])

    def ink(self, entry: LabEntrant) -> int:
        return 0


class EncounterReport(Report):
    @cached_property
    def sides(self) -> dict[str, list[LabEntrant]]:
        """The party's first."""
        sides: dict[str, list[LabEntrant]] = {}
        for entry in sorted(self.cast, key=lambda each: (not each.in_party, int(each.side))):
            sides.setdefault(entry.side, []).append(entry)
        return sides

    def ink(self, entry: LabEntrant) -> int:
        return list(self.sides).index(entry.side)

    def _billed(self, side: str) -> str:
        names = [entry.name for entry in self.sides[side]]
        return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])

    @property
    def against_the_party(self) -> bool:
        return len({entry.side for entry in self.cast if entry.in_party}) == 1

    @property
    def heroes(self) -> str:
        return "the party" if self.against_the_party else self._billed(next(iter(self.sides)))

    @property
    def wins(self) -> Rate:
        return Rate(self.whole.wins[next(iter(self.sides))], self.whole.fights)

    @property
    def verdict(self) -> str:
        return next(words for least, words in VERDICTS if self.wins.share >= least) if self.against_the_party else ""

    @property
    def outcomes(self) -> BarChart:
        whole = self.whole
        bars = [Rate(whole.wins[side], whole.fights).bar(self._billed(side), n) for n, side in enumerate(self.sides)]
        return BarChart(
            "Who wins", [*bars, *([Rate(whole.draws, whole.fights).bar("Nobody", 4)] * bool(whole.draws))], SHARE
        )

    @property
    def falls(self) -> BarChart:
        whole = self.whole
        cast = sorted(self.cast, key=lambda entry: (self.ink(entry), -whole.falls[entry.key]))
        bars = [Rate(whole.falls[entry.key], whole.fights).bar(entry.name, self.ink(entry)) for entry in cast]
        return BarChart("How often each is knocked out", bars, SHARE)


class GridReport(Report):
    @cached_property
    def ranked(self) -> list[tuple[LabEntrant, Rate]]:
        return sorted(((entry, self.rate(entry.key)) for entry in self.cast), key=lambda row: -row[1].share)

    @property
    def overall(self) -> BarChart:
        return BarChart("Wins against the whole field", [rate.bar(entry.name) for entry, rate in self.ranked], SHARE)

    @property
    def rows(self) -> Iterator[tuple[LabEntrant, list[Rate | None]]]:
        for entry, _ in self.ranked:
            yield entry, [None if foe is entry else self.rate(entry.key, foe.key) for foe, _ in self.ranked]

    @property
    def margin(self) -> int:
        """The most, in points, by which one cell may be off."""
        fights = min(tally.fights for _, tally in self.trials)
        return ceil(100 * (wilson(fights // 2, fights)[1] - 0.5))


class ChangeReport(Report):
    def shift(self, name: str, *keys: str) -> Shift:
        return Shift(name, self.rate(*keys), self.rate(*keys, world=1))

    @property
    def rounds_after(self) -> float:
        return self.among(world=1).mean_rounds

    @cached_property
    def shifts(self) -> list[Shift]:
        shifts = (self.shift(entry.name, entry.key) for entry in self.cast)
        return sorted(shifts, key=lambda shift: shift.before.share - shift.after.share)

    @property
    def verdict(self) -> str:
        gain, lose = ([shift.name for shift in self.shifts if shift.direction == way] for way in (1, -1))
        parts = [f"{verb} {listed(names)}" for verb, names in (("helps", gain), ("hurts", lose)) if names]
        return f"It {'; it '.join(parts)}" if parts else "No clear winner or loser"

    @property
    def of_interest(self) -> Iterable[str]:
        return self.names

    @property
    def moved_moves(self) -> list[tuple[str, float, float]]:
        """Those whose damage in an average fight changed most."""
        before, after = self.damage_by_move(), self.damage_by_move(world=1)
        moves = [
            move for move in before | after if move[0] in self.of_interest and abs(after[move] - before[move]) >= 0.1
        ]
        moves.sort(key=lambda move: -abs(after[move] - before[move]))
        return [(f"{self.names[key]}: {move}", before[key, move], after[key, move]) for key, move in moves[:MOST_MOVES]]


class AdvanceReport(ChangeReport):
    @cached_property
    def overall(self) -> Shift:
        return self.shift(self.cast[0].name, self.cast[0].key)

    @cached_property
    def shifts(self) -> list[Shift]:
        return [self.shift(f"vs {foe.name}", self.cast[0].key, foe.key) for foe in self.cast[1:]]

    @property
    def verdict(self) -> str:
        return {1: "It helps", 0: "No clear difference", -1: "It hurts"}[self.overall.direction]

    @property
    def of_interest(self) -> Iterable[str]:
        return (self.cast[0].key,)


_REPORTS = {"encounter": EncounterReport, "grid": GridReport, "rule": ChangeReport, "advance": AdvanceReport}


def report_of(findings: LabFindings) -> Report:
    return _REPORTS[findings.question.kind](findings)
