"""One fighter's statistics for one fight (`Summary`), and their totals over many (`Career`)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any, Self

from campaigns.rulebook.alphabet import alphabetical
from combat.engine import FighterView, View, kinds

from .highlights import blows, knock_outs
from .moments import Moment
from .result import Outcome, Result

FORMAT = "thrash-fight-summary/1"
_MOVE_USED = (kinds.ATTACK, kinds.COUNTER, kinds.USES)


@dataclass(frozen=True)
class Summary:
    outcome: Outcome
    rounds: int = 0
    taken: int = 0
    dealt_by_move: Mapping[str, int] = field(default_factory=dict)
    knock_outs: int = 0
    supers: int = 0
    biggest_hit: int = 0
    longest_combo: int = 0
    perfect: bool = False  # won without taking any damage, and dealt some

    @property
    def dealt(self) -> int:
        return sum(self.dealt_by_move.values())

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        if data.get("format") != FORMAT:
            raise ValueError(f"expected {FORMAT}, found {data.get('format')!r}")
        return cls(**{name: value for name, value in data.items() if name != "format"})


def summaries(moments: Sequence[Moment], end: View, result: Result) -> dict[str, Summary]:
    """A summary for each fighter in the fight's final view, by key."""
    struck = blows(moments)
    finishers = Counter(fall.blow.by for fall in knock_outs(moments) if fall.blow)
    used = (event.common for moment in moments for event in moment.events if event.kind in _MOVE_USED)
    supers = Counter(each["who"] for each in used if each["is_super"] and each.get("number", 1) == 1)

    def of(fighter: FighterView) -> Summary:
        own, by_move = [blow for blow in struck if blow.by == fighter.key], Counter[str]()
        for blow in own:
            by_move[blow.move] += blow.damage
        outcome, taken = result.outcomes[fighter.key], sum(blow.damage for blow in struck if blow.on == fighter.key)
        return Summary(
            outcome=outcome,
            rounds=end.round,
            taken=taken,
            dealt_by_move=dict(by_move),
            knock_outs=finishers[fighter.key],
            supers=supers[fighter.key],
            biggest_hit=max((blow.damage for blow in own), default=0),
            longest_combo=max((blow.combo for blow in own), default=0),
            perfect=outcome == "won" and bool(own) and not taken,
        )

    return {fighter.key: of(fighter) for fighter in end.fighters}


@dataclass(frozen=True)
class Career:
    fights: int
    won: int
    lost: int
    drew: int
    streak: int  # of wins, up to the latest fight
    best_streak: int
    dealt: int
    taken: int
    knock_outs: int
    supers: int
    perfects: int
    biggest_hit: int
    longest_combo: int
    moves: list[tuple[str, int]]  # by damage dealt, most first

    @classmethod
    def of(cls, oldest_first: Iterable[Summary]) -> Self:
        """A fight that they left, or that was no contest, breaks no streak."""
        fights = list(oldest_first)
        results = [each.outcome for each in fights if each.outcome not in ("left", "no contest")]
        runs = [len(list(run)) if outcome == "won" else 0 for outcome, run in groupby(results)]
        moves = sum((Counter(each.dealt_by_move) for each in fights), Counter[str]())
        return cls(
            fights=len(fights),
            won=results.count("won"),
            lost=results.count("lost"),
            drew=results.count("drew"),
            streak=runs[-1] if runs else 0,
            best_streak=max(runs, default=0),
            dealt=moves.total(),
            taken=sum(each.taken for each in fights),
            knock_outs=sum(each.knock_outs for each in fights),
            supers=sum(each.supers for each in fights),
            perfects=sum(each.perfect for each in fights),
            biggest_hit=max((each.biggest_hit for each in fights), default=0),
            longest_combo=max((each.longest_combo for each in fights), default=0),
            moves=sorted(moves.items(), key=lambda move: (-move[1], alphabetical(move[0]))),
        )
