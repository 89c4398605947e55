"""The log as one viewer may read it, from stored events alone."""

from dataclasses import dataclass

from django.db.models import Prefetch, prefetch_related_objects

from combat import engine
from combat.commentary.cues import cue_of
from combat.models import Encounter, Step
from thrash_site import live
from thrash_site.live.bookmarks import seal


@dataclass(frozen=True)
class Told:
    line: engine.Line
    cue: str = ""  # what the page acts out: see static/combat/effects.js
    shout: str = ""


@dataclass(frozen=True)
class Entry:
    number: int
    lines: tuple[Told, ...]
    undone: bool = False
    undoes: int | None = None

    # Sealed, because a gap between two numbers would betray a secret step.
    @property
    def id(self) -> str:
        return f"step-{seal(self.number)}"

    @property
    def undoes_id(self) -> str:
        return f"step-{seal(self.undoes)}" if self.undoes else ""


def lines_of(step: Step, viewer: engine.Viewer) -> tuple[Told, ...]:
    seen = (event.seen_by(viewer) for event in step.events)
    return tuple(Told(engine.describe(event), *cue_of(event)) for event in seen if event)


def gist(lines: tuple[Told, ...]) -> str:
    """The line that says most about what a step was."""
    return next((told.line.text for told in lines if told.line.kind != "destiny"), "")


def _entry(step: Step, viewer: engine.Viewer, undone: bool) -> Entry:
    if step.undoes is None:
        return Entry(step.number, lines_of(step, viewer), undone)
    what = gist(lines_of(step.undoes, viewer))
    lines = (Told(engine.Line(f"The GM undoes: “{what}”", "", "gm", "undo", None)),) if what else ()
    return Entry(step.number, lines, undoes=step.undoes.number)


def _steps(encounter: Encounter, after: int) -> list[tuple[Step, bool]]:
    """Each, and whether it has been undone. An undo comes later than its step, so it is among these too."""
    rows = encounter.steps.filter(number__gt=after, number__lte=encounter.version)
    steps = list(rows.only("encounter_id", "number", "stored_events", "undoes_id"))
    undone = {step.undoes_id for step in steps if step.undoes_id}
    if undone:
        prefetch_related_objects(steps, Prefetch("undoes", Step.objects.only("number", "stored_events")))
    return [(step, step.pk in undone) for step in steps]


def entries(encounter: Encounter, viewer: engine.Viewer, *, after: int = 0) -> list[Entry]:
    """Up to the encounter's version, so that the log is never ahead of the state beside it."""
    if after >= encounter.version:
        return []
    steps = live.shared(("steps", encounter.pk, encounter.version, after), lambda: _steps(encounter, after))
    return [entry for step, undone in steps if (entry := _entry(step, viewer, undone)).lines]
