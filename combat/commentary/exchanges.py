"""The exchange that the crowd is looking at. The state forgets one as soon as it is settled, and a screen must not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from combat.engine import Event, kinds

from .highlights import Scorer
from .moments import Moment

_OPENERS = (kinds.ATTACK, kinds.USES, kinds.TAUNTS, kinds.STRUGGLES)
_THROWS = (*_OPENERS, kinds.COUNTER, kinds.DEFENDS, kinds.GUARDS, kinds.TOTAL_SHOWN, kinds.TAKES_IT)
_CHECKS = ("taunt", "escape")
_VERDICTS: dict[str, str] = {
    kinds.DEFENDED: "Miss",
    kinds.BLOCKED: "Blocked",
    kinds.HIT: "Hit",
    kinds.OBJECT_HIT: "Smash",
    kinds.FALLS_SHORT: "Falls short",
}


@dataclass(frozen=True)
class ShownRoll:
    """One fighter's part in it."""

    move: str
    dice: tuple[int, ...] = ()
    total: int | None = None  # None while it is hidden, and for what needs no roll


@dataclass(frozen=True)
class ShownExchange:
    by: str
    on: str | None
    on_name: str
    move: str
    is_super: bool
    throws: Mapping[str, ShownRoll] = field(default_factory=dict)
    verdict: str = ""
    damage: int = 0  # of the last hit, or of the whole combo
    combo: int = 0
    absorbed: str = ""  # "6 Grit"


def last_clash(moments: Sequence[Moment], *, pending: bool) -> ShownExchange | None:
    """The one that is `pending`, or that the last moment was part of."""
    scorer, clash, touched = Scorer(), None, False
    for moment in moments:
        before = clash
        for event in moment.events:
            blow, clash = scorer.blow(event), _follow(clash, event)
            if clash and blow and event.kind in (kinds.HIT, kinds.BLOCKED):
                clash = replace(clash, damage=blow.combo_damage or blow.damage, combo=blow.combo)
        touched = clash is not before
    return clash if pending or touched else None


def _follow(clash: ShownExchange | None, event: Event) -> ShownExchange | None:
    kind, data = event.kind, event.common
    who = data.get("who")
    if (used := event.read(kinds.USES)) and used["resets"]:  # this can come in the middle of someone else's attack
        return clash
    if kind in _OPENERS:
        goes_on = clash.combo if clash and clash.by == who and data.get("number", 1) > 1 else 0
        on, is_super = data.get("on"), data.get("is_super", False)
        clash = ShownExchange(data["who"], on, data.get("on_name", ""), data["move"], is_super, combo=goes_on)
    if clash is None or kind == kinds.TAKEN_BACK:
        return None
    if kind == kinds.CAUGHT:
        own = {key: throw for key, throw in clash.throws.items() if key == clash.by}
        return ShownExchange(clash.by, data["on"], data["on_name"], clash.move, clash.is_super, own)
    if who is None or who not in (clash.by, clash.on):
        return clash
    if kind in _THROWS or ((check := event.read(kinds.CHECK)) and check["contest"] in _CHECKS):
        return replace(clash, throws={**clash.throws, who: _throw(event, clash.throws.get(who))})
    if kind == kinds.DIGS and who in clash.throws and not clash.verdict:
        return replace(clash, throws={**clash.throws, who: replace(clash.throws[who], total=data["total"])})
    if kind in _VERDICTS:
        countered = kind == kinds.HIT and who == clash.by
        verdict = ("Trade" if clash.verdict == "Hit" else "Counter") if countered else _VERDICTS[kind]
        absorbed = f"{data['absorbed']} {data['buffer']}" if "buffer" in data else ""
        return replace(clash, verdict=verdict, damage=data.get("damage", 0), absorbed=absorbed)
    return clash


def _throw(event: Event, earlier: ShownRoll | None) -> ShownRoll:
    data = event.common
    usual = "No defence" if event.kind == kinds.TAKES_IT else earlier.move if earlier else "Resists"
    move, roll = data.get("hit") or data.get("move") or usual, data.get("roll")
    return ShownRoll(move, tuple(roll["dice"]), roll["total"]) if roll else ShownRoll(move)
