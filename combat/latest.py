"""The end of a fight's log. After an ordinary step, a round of renders answers all of these from one query."""

from typing import Any

from django.db.models import Prefetch, QuerySet, prefetch_related_objects

from combat import engine
from combat.commentary.story import Logged, replaced
from combat.models import Encounter, Step
from combat.models.step import KNOCKS_BACK
from thrash_site import live
from thrash_site.compiled import compiled


@compiled
def _steps(fight_id: Any, after: Any, last: Any) -> QuerySet[Step]:
    steps = Step.objects.filter(encounter=fight_id, number__gt=after, number__lte=last)
    return steps.only("number", "stored_events", "undoes_id")


def steps_after(encounter: Encounter, after: int) -> list[Step]:
    """Up to the encounter's version, so that the log is never ahead of the state beside it."""

    def read() -> list[Step]:
        steps = _steps(encounter.pk, after, encounter.version)
        if any(step.undoes_id for step in steps):
            prefetch_related_objects(steps, Prefetch("undoes", Step.objects.only("number", "stored_events")))
        return steps

    return live.shared(("steps", encounter.pk, encounter.version, after), read) if after < encounter.version else []


def corrected_by(encounter: Encounter, correction: Step) -> dict[int, list[tuple[engine.Event, bool]]]:
    """By number, the steps that a corrected die plays again: each event, and whether it is replaced."""

    def read() -> dict[int, list[tuple[engine.Event, bool]]]:
        after = encounter.steps.values_list("stored_action__after", flat=True).get(pk=correction.pk)
        steps = encounter.steps.filter(number__gt=after or 0, number__lte=correction.number)
        rows = steps.values_list("number", "follows", "stored_events", "stored_action__replaces")
        log = [
            Logged(number, follows, [engine.event_from_json(event) for event in events], replaces or 0)
            for number, follows, events, replaces in rows
        ]
        untrue = set(replaced(log, correction.number))
        return {row.number: [(event, (row.number, n) in untrue) for n, event in enumerate(row.events)] for row in log}

    return live.shared(("corrected", correction.pk), read)


def standing_step(encounter: Encounter) -> Step:
    """The one that an undo would take back."""
    if encounter.head == encounter.version:
        return steps_after(encounter, encounter.version - 1)[0]
    return encounter.steps.only("encounter_id", "stored_events").get(number=encounter.head)


def knock_back(encounter: Encounter) -> list[engine.Event]:
    """The events of the last step that stands in which someone was knocked back."""
    version, topic = encounter.version, encounter.campaign.topic
    by_version: dict[int, list[engine.Event]] = live.shared(("knock-backs", encounter.pk), dict, until=topic)
    if (found := by_version.get(version)) is not None:
        return found
    if (found := by_version.pop(version - 1, None)) is not None and encounter.head == version:
        events = standing_step(encounter).events
        found = events if any(event.kind == "knocked-back" for event in events) else found
    else:
        standing = encounter.steps.filter(KNOCKS_BACK, number__lte=encounter.head, undone_by=None)
        step = standing.only("encounter_id", "stored_events").last()
        found = step.events if step else []
    by_version[version] = found
    return found
