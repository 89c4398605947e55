"""What the GM can rule in a fight."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from combat.engine import Fighter, State
from combat.engine.bout import Bout

from . import conviction
from .fire import FIRE_OPTIONS
from .opposition import is_extra
from .records import RECORDS


@dataclass(frozen=True, slots=True)
class Ruling:
    do: str
    label: str
    change: Callable[[Bout], None]


def _keeping(me: Fighter, do: str, label: str, told: str, **changes: Any) -> Ruling:
    def change(bout: Bout) -> None:
        RECORDS.keep(bout, me.key, **changes)
        RECORDS.say(bout, "ruling", me.key, f"The GM rules that {told}.", tone="gm")

    return Ruling(do, label, change)


def rulings(state: State, me: Fighter) -> Iterator[Ruling]:
    own = RECORDS.own(me)
    if state.entrant(me.key).is_player and not me.out:
        yield from _on_conviction(me)
        yield from _on_fire(me)
    if own.reeling:
        yield _keeping(me, "steady", "They keep their next turn", f"{me.name} keeps their turn", reeling=False)
    for id in () if is_extra(own.tier) else (*me.hands, *me.sheathed):
        name, others = state.sheet(me.key).weapons[id].name.lower(), tuple(it for it in own.named_weapons if it != id)
        do, kind = ("unname", "an ordinary") if id in own.named_weapons else ("name", "a named")
        label, told = f"Their {name} is {kind} weapon", f"{me.name}’s {name} is {kind} weapon"
        yield _keeping(me, f"{do}:{id}", label, told, named_weapons=others if do == "unname" else (*others, id))
    for number, detail in enumerate(RECORDS.shared(state).details, 1):
        yield Ruling(f"clear:{number}", f"“{detail.text}” is gone from the scene", partial(_clear, number))


def _on_conviction(me: Fighter) -> Iterator[Ruling]:
    own, dear = RECORDS.own(me), f"about what {me.name} holds dear"
    if own.pleads:
        yield Ruling("agree", "Their Conviction is true", lambda bout: conviction.grant(bout, me))
        yield _keeping(me, "refuse", "It is no fight for Conviction", f"this fight is not {dear}", pleads=False)
    elif not own.allowed:
        label = "It is a finale: one more Conviction" if own.convictions else "They may call on Conviction"
        yield _keeping(me, "allow", label, f"this fight is {dear}", allowed=True)


def _on_fire(me: Fighter) -> Iterator[Ruling]:
    own = RECORDS.own(me)
    for buy, option in FIRE_OPTIONS.items():
        name = option.name.lower()
        if own.discount == buy:
            yield _keeping(me, "full-price", f"No discount on {name}", f"{me.name} has no discount", discount=None)
        else:
            yield _keeping(
                me, f"discount:{buy}", f"Discount on {name}", f"{me.name} pays less for {name}", discount=buy
            )
    for buy, option in FIRE_OPTIONS.items():
        name, others = option.name.lower(), tuple(it for it in own.on_counters if it != buy)
        if buy in own.on_counters:
            told = f"{me.name} may no longer buy {name} on a counter"
            yield _keeping(me, f"no-counter:{buy}", f"No {name} on counters", told, on_counters=others)
        else:
            told = f"{me.name} may buy {name} on a counter"
            yield _keeping(me, f"counter:{buy}", f"{option.name} on counters", told, on_counters=(*others, buy))


def _clear(number: int, bout: Bout) -> None:
    details = RECORDS.shared(bout.state).details
    RECORDS.share(bout, details=details[: number - 1] + details[number:])
    RECORDS.say(bout, "ruling", None, f"“{details[number - 1].text}” is gone from the scene.", tone="gm")
