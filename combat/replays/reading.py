"""A fight's log, read for commentary."""

from combat import engine
from combat.commentary.moments import Logged, Moment, story
from combat.models import Encounter


def moments_of(encounter: Encounter, viewer: engine.Viewer, *, last: int | None = None) -> list[Moment]:
    """In one query. With `last`, from no more than that many rows of the log."""
    steps = encounter.steps.filter(number__lte=encounter.head, undoes=None, undone_by=None).reverse()
    rows = steps.values_list("number", "follows", "stored_events", "stored_action__replaces")[:last]
    log = (
        Logged(number, follows, [engine.event_from_json(event) for event in events], replaces or 0)
        for number, follows, events, replaces in rows
    )
    return story(log, encounter.head, viewer)
