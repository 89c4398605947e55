"""A fight's log without what was undone or replayed, as one viewer may know it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from combat.engine import Event, Viewer, kinds


@dataclass(frozen=True)
class Logged:
    """A row of a fight's log."""

    number: int
    follows: int
    events: Sequence[Event]
    replaces: int = 0  # how many of the latest events a corrected die makes untrue


@dataclass(frozen=True)
class Moment:
    """The events of one step that a viewer saw."""

    step: int  # secret: a gap would betray a step that the viewer did not see
    events: tuple[Event, ...]


def moments_up_to(log: Iterable[Logged], head: int, viewer: Viewer) -> list[Moment]:
    """The moments up to step `head`, oldest first. `log` may be just the last rows."""
    rows, line = {row.number: row for row in log}, list[Logged]()
    while head in rows:
        line.append(rows[head])
        head = rows[head].follows
    told: list[tuple[int, list[Event]]] = []
    for row in reversed(line):
        kept, untrue = list[Event](), row.replaces
        while untrue > 0 and told:
            _, events = told.pop()
            kept, untrue = events[: max(0, len(events) - untrue)], untrue - len(events)
        told.append((row.number, kept + [event for event in row.events if not _is_bookkeeping(event)]))
    seen = ((step, tuple(filter(None, (event.seen_by(viewer) for event in events)))) for step, events in told)
    return [Moment(step, events) for step, events in seen if events]


def replaced(log: Iterable[Logged], number: int) -> Iterator[tuple[int, int]]:
    """The events that the corrected die in this row makes untrue: the number of each one's row, and its place there."""
    rows = {row.number: row for row in log}
    row = rows[number]
    wanted, already_untrue = row.replaces, 0
    while wanted > 0 and row.follows in rows:
        row = rows[row.follows]
        places = [place for place, event in enumerate(row.events) if not _is_bookkeeping(event)]
        untrue = places[::-1][already_untrue:][:wanted]
        yield from ((row.number, place) for place in untrue)
        wanted -= len(untrue)
        already_untrue = max(0, already_untrue - len(places)) + row.replaces


def _is_bookkeeping(event: Event) -> bool:
    """Whether the GM's console added this event. `replaces` counts only the engine's."""
    ruling = event.read(kinds.GM_SETS)
    return ruling["value"] == "destiny" if ruling else event.kind == kinds.DIE_CORRECTED
