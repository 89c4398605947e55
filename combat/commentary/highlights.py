"""The blows of a fight, and the moments worth seeing again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from combat.engine import Event, FighterView, View, kinds

from .moments import Moment

BLOWS: tuple[kinds.ReadableKind[kinds.Harm], ...] = (kinds.HIT, kinds.GRAZED, kinds.INTERCEPTED, kinds.CRASH)
COMEBACK_GAP = 0.25  # of full Health: how far behind the winners must have been


@dataclass(frozen=True, slots=True)
class LoggedBlow:
    at: int  # the place of its moment in the list
    by: str | None  # nobody deals a crash into a wall
    by_name: str
    on: str
    on_name: str
    move: str  # the whole move's name, also for one hit of a combo
    damage: int
    combo: int  # how many hits this move has now landed on this fighter; 0 for chip damage and the like
    combo_damage: int


class ComboCounter:
    """Follows events in order, and keeps count of the combos under way."""

    def __init__(self) -> None:
        self._moves: dict[str, str] = {}
        self._runs: dict[tuple[str, str], tuple[int, int]] = {}

    def blow(self, event: Event, at: int = 0) -> LoggedBlow | None:
        if attack := event.read(kinds.ATTACK, kinds.COUNTER):
            if attack["number"] == 1:
                self._begin(attack["who"], new_exchange=event.kind == kinds.ATTACK)
            self._moves[attack["who"]] = attack["move"]
        data = event.read(*BLOWS, kinds.BLOCKED)
        if not (data and data["damage"]):
            return None
        by, on, damage, move = data.get("on"), data["who"], data["damage"], event.common.get("move", "")
        if event.kind != kinds.INTERCEPTED:
            move = self._moves.get(by or "", move)
        hits, total = 0, 0
        if by and event.kind == kinds.HIT:
            hits, total = self._runs.get((by, on), (0, 0))
            hits, total = self._runs[by, on] = hits + 1, total + damage
        return LoggedBlow(at, by, data.get("on_name", ""), on, data["name"], move, damage, hits, total)

    def _begin(self, who: str, *, new_exchange: bool) -> None:
        if new_exchange:
            self._moves, self._runs = {}, {}
        self._runs = {pair: run for pair, run in self._runs.items() if pair[0] != who}


def blows(moments: Sequence[Moment]) -> list[LoggedBlow]:
    counter = ComboCounter()
    found = (counter.blow(event, at) for at, moment in enumerate(moments) for event in moment.events)
    return [blow for blow in found if blow]


def health_share(fighter: FighterView) -> float | None:
    """How full their bar is, from 0 to 1, as finely as the viewer may know it."""
    bar = fighter.health_bar
    return bar.value / max(1, bar.most) if bar else None


@dataclass(frozen=True)
class Highlight:
    kind: Literal["hit", "combo", "comeback", "finish"]
    at: int
    title: str
    figure: str
    detail: str


def highlights(moments: Sequence[Moment], views: Sequence[View]) -> list[Highlight]:
    """The highlights in order. `views` has the viewer's view after each moment. Ties go to the first."""
    return sorted((*_best_blows(moments), *_comeback(views), *_finish(moments)), key=lambda each: each.at)


def _best_blows(moments: Sequence[Moment]) -> Iterator[Highlight]:
    dealt = [blow for blow in blows(moments) if blow.by]
    if not dealt:
        return
    hit = max(dealt, key=lambda blow: blow.damage)
    yield Highlight("hit", hit.at, "Biggest hit", f"{hit.damage} damage", _credit(hit))
    run = max(dealt, key=lambda blow: (blow.combo, blow.combo_damage))
    if run.combo > 1:
        yield Highlight(
            "combo", run.at, "Longest combo", f"{run.combo} hits", f"{_credit(run)}, for {run.combo_damage}"
        )


def _credit(blow: LoggedBlow) -> str:
    return f"{blow.by_name}’s {blow.move} on {blow.on_name}"


def _comeback(views: Sequence[View]) -> Iterator[Highlight]:
    winner = views[-1].winner if views else None
    lows = [(at, shares) for at, view in enumerate(views[:-1]) if winner and (shares := _standings(view, winner))]
    if not lows:
        return
    at, (ours, theirs) = max(lows, key=lambda low: low[1][1] - low[1][0])
    if theirs - ours >= COMEBACK_GAP:
        names = [fighter.name for fighter in views[at].fighters if fighter.side == winner and fighter.status != "left"]
        who = names[0] if len(names) == 1 else f"{names[0]}’s side"
        yield Highlight("comeback", at, "Comeback", f"From {ours:.0%}", f"{who} trails {theirs:.0%}, and still wins")


def _standings(view: View, side: str) -> tuple[float, float] | None:
    """The mean share of Health on that side, and on the healthiest other. None if any bar is secret."""
    sides: dict[str, list[float]] = {}
    for fighter in view.fighters:
        if (left := 0.0 if fighter.out else health_share(fighter)) is None:
            return None
        if fighter.status != "left":
            sides.setdefault(fighter.side, []).append(left)
    means = {name: sum(shares) / len(shares) for name, shares in sides.items()}
    ours = means.pop(side, None)
    return (ours, max(means.values())) if ours is not None and means else None


@dataclass(frozen=True, slots=True)
class KnockOut:
    at: int
    who: str
    blow: LoggedBlow | None  # None when the GM ruled it


def knock_outs(moments: Sequence[Moment]) -> Iterator[KnockOut]:
    """Each knock-out with its blow. A crash into a wall is credited to the blow that caused it."""
    counter, last = ComboCounter(), dict[str, LoggedBlow]()
    for at, moment in enumerate(moments):
        just_hurt = set[str]()
        for event in moment.events:
            if blow := counter.blow(event, at):
                just_hurt.add(blow.on)
                last |= {blow.on: blow} if blow.by else {}
            elif (dropped := event.read(kinds.DROPS_OUT)) and dropped["status"] == "out":
                who = dropped["who"]
                yield KnockOut(at, who, last.get(who) if who in just_hurt else None)


def _finish(moments: Sequence[Moment]) -> Iterator[Highlight]:
    for last in list(knock_outs(moments))[-1:]:
        if last.blow:
            yield Highlight("finish", last.at, "Last knock-out", "K.O.", _credit(last.blow))
