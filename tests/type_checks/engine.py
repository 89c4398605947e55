"""Mistakes that mypy must refuse. Nothing here runs: mypy fails on any `type: ignore` that is no longer needed."""

from combat.engine import Choice, Event, State, kinds
from combat.engine.blow import Blow
from combat.engine.bout import Bout
from combat.engine.conditions import defer_fall
from combat.engine.frozen import replace
from combat.engine.hits import deal
from combat.engine.plugins import active_plugins


def making_events(bout: Bout, blow: Blow) -> None:
    bout.emit(kinds.TURN.of({"who": "ann", "ap": 3}))
    bout.emit(kinds.TRUN.of({"who": "ann", "ap": 3}))  # type: ignore[attr-defined]
    bout.emit(("turn", {"who": "ann", "ap": 3}))  # type: ignore[arg-type]
    bout.emit(kinds.TURN.of({"who": "ann"}))  # type: ignore[typeddict-item]
    bout.emit(kinds.TURN.of({"who": "ann", "ap": 3, "kii": 1}))  # type: ignore[typeddict-unknown-key]
    bout.emit(kinds.TURN.of({"who": "ann", "ap": "3"}))  # type: ignore[typeddict-item]
    bout.tell("turn", "ann")  # type: ignore[arg-type]
    bout.tell(kinds.TURN, "ann")  # type: ignore[arg-type]
    deal(bout, blow, move="Punch", points=3)  # type: ignore[call-overload]


def reading_events(event: Event) -> None:
    if turn := event.read(kinds.TURN):
        print(turn["ap"])
        print(turn["app"])  # type: ignore[typeddict-item]
    if either := event.read(kinds.TURN, kinds.LANDS):
        print(either["who"])
        print(either["ap"])  # type: ignore[misc]
    print(event.common["whom"])  # type: ignore[typeddict-item]


def changing_fields(bout: Bout, choice: Choice) -> None:
    replace(bout.state, rond=2)  # type: ignore[call-arg]
    bout.set("ann", porne=True)  # type: ignore[call-arg]
    bout.update(phase="done")  # type: ignore[arg-type]
    bout.update_exchange(stag="falls")  # type: ignore[call-arg]
    defer_fall(bout, "ann", "bo", dwon=True)  # type: ignore[call-arg]
    choice.act(at="bo")  # type: ignore[call-arg]


def calling_hooks(state: State) -> None:
    for plugin in active_plugins(state):
        plugin.marker(state)  # type: ignore[attr-defined]
