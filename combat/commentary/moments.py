"""The steps that stand, as one viewer may know them."""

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
    step: int  # secret: a gap would betray a step that the viewer did not see
    events: tuple[Event, ...]


def story(log: Iterable[Logged], head: int, viewer: Viewer) -> list[Moment]:
    """Oldest first, without what was undone or played again. The log may be just its last rows."""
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
    """The console's own notes. The engine did not make them, so `replaces` does not count them."""
    ruling = event.read(kinds.GM_SETS)
    return ruling["value"] == "destiny" if ruling else event.kind == kinds.DIE_CORRECTED
