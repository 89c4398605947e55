"""The exchange that the big screen shows. It is rebuilt from events, since the state drops a settled exchange."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from combat.engine import Event, kinds

from .highlights import ComboCounter
from .moments import Moment

OPENERS = (kinds.ATTACK, kinds.USES, kinds.TAUNTS, kinds.STRUGGLES)
_ROLLS = (*OPENERS, kinds.COUNTER, kinds.DEFENDS, kinds.GUARDS, kinds.TOTAL_SHOWN, kinds.TAKES_IT)
CHECKS = ("taunt", "escape")
VERDICTS: dict[str, str] = {
    kinds.DEFENDED: "Miss",
    kinds.BLOCKED: "Blocked",
    kinds.HIT: "Hit",
    kinds.OBJECT_HIT: "Smash",
    kinds.FALLS_SHORT: "Falls short",
}


@dataclass(frozen=True)
class ShownRoll:
    """One fighter's move and roll in an exchange."""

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


def last_exchange(moments: Sequence[Moment], *, pending: bool) -> ShownExchange | None:
    """The exchange that is `pending`, or that the last moment was part of."""
    counter, exchange, touched = ComboCounter(), None, False
    for moment in moments:
        before = exchange
        for event in moment.events:
            blow, exchange = counter.blow(event), follow(exchange, event)
            if exchange and blow and event.kind in (kinds.HIT, kinds.BLOCKED):
                exchange = replace(exchange, damage=blow.combo_damage or blow.damage, combo=blow.combo)
        touched = exchange is not before
    return exchange if pending or touched else None


def follow(exchange: ShownExchange | None, event: Event) -> ShownExchange | None:
    kind, data = event.kind, event.common
    who = data.get("who")
    if (used := event.read(kinds.USES)) and used["resets"]:  # this can come in the middle of someone else's attack
        return exchange
    if kind in OPENERS:
        goes_on = exchange.combo if exchange and exchange.by == who and data.get("number", 1) > 1 else 0
        on, is_super = data.get("on"), data.get("is_super", False)
        exchange = ShownExchange(data["who"], on, data.get("on_name", ""), data["move"], is_super, combo=goes_on)
    if exchange is None or kind == kinds.TAKEN_BACK:
        return None
    if kind == kinds.CAUGHT:
        own = {key: throw for key, throw in exchange.throws.items() if key == exchange.by}
        return ShownExchange(exchange.by, data["on"], data["on_name"], exchange.move, exchange.is_super, own)
    if who is None or who not in (exchange.by, exchange.on):
        return exchange
    if kind in _ROLLS or ((check := event.read(kinds.CHECK)) and check["contest"] in CHECKS):
        return replace(exchange, throws={**exchange.throws, who: _shown_roll(event, exchange.throws.get(who))})
    if kind == kinds.DIGS and who in exchange.throws and not exchange.verdict:
        return replace(exchange, throws={**exchange.throws, who: replace(exchange.throws[who], total=data["total"])})
    if kind in VERDICTS:
        countered = kind == kinds.HIT and who == exchange.by
        verdict = ("Trade" if exchange.verdict == "Hit" else "Counter") if countered else VERDICTS[kind]
        absorbed = f"{data['absorbed']} {data['buffer']}" if "buffer" in data else ""
        return replace(exchange, verdict=verdict, damage=data.get("damage", 0), absorbed=absorbed)
    return exchange


def _shown_roll(event: Event, earlier: ShownRoll | None) -> ShownRoll:
    data = event.common
    usual = "No defence" if event.kind == kinds.TAKES_IT else earlier.move if earlier else "Resists"
    move, roll = data.get("hit") or data.get("move") or usual, data.get("roll")
    return ShownRoll(move, tuple(roll["dice"]), roll["total"]) if roll else ShownRoll(move)
