"""The log as one viewer may read it, from stored events alone."""

from dataclasses import dataclass

from combat import engine, latest
from combat.commentary.cues import cue_of
from combat.drawn import piece
from combat.models import Encounter, Step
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

    @property
    def html(self) -> str:
        return piece("parts/entry", entry=self)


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


def entries(encounter: Encounter, viewer: engine.Viewer, *, after: int = 0) -> list[Entry]:
    steps = latest.steps_after(encounter, after)
    undone = {step.undoes_id for step in steps}  # an undo comes later than its step, so it is among these too
    return [entry for step in steps if (entry := _entry(step, viewer, step.pk in undone)).lines]
