"""The chore that takes the oldest waiting run and sees it through. It only counts: workers do the fighting."""

import logging
import time
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from combat.engine.bots import Tally
from combat.models import LabRun
from thrash_site import chores, live

from .crew import crew_for
from .plans import LabFindings, LabPlan, Score

logger = logging.getLogger(__name__)

BEAT = 0.4  # seconds between reports of progress, each of which also hears of a cancel
LEASE = timedelta(seconds=10)
TIME_LIMIT = 600  # seconds
MOST_ATTEMPTS = 3


def run_next() -> float | None:
    run = _claim()
    if run is None:
        return None
    if run.attempts > MOST_ATTEMPTS:
        _fail(run, "The server kept stopping during this run.")
        return 0
    try:
        _see_through(run, LabPlan.model_validate(run.stored_plan))
    except (EOFError, OSError, ValueError):
        logger.exception("Lab run %s failed", run.pk)
        _fail(run, "The bots could not play this out. The server’s log says why.")
    return 0


@transaction.atomic
def _claim() -> LabRun | None:
    waiting = LabRun.objects.unfinished().filter(Q(lease=None) | Q(lease_ends__lt=Now())).order_by("created")
    run = waiting.select_for_update(skip_locked=True).first()
    if run:
        run.status, run.lease, run.lease_ends = LabRun.Status.RUNNING, uuid4(), Now() + LEASE
        run.attempts, run.fought = run.attempts + 1, 0
        run.save(update_fields=["status", "lease", "lease_ends", "attempts", "fought"])
        live.publish(run.topic)
    return run


def _see_through(run: LabRun, plan: LabPlan) -> None:
    tallies, began = [Tally() for _ in plan.question.trials], time.monotonic()
    next_beat = began + BEAT
    with crew_for(plan) as crew:
        while not crew.is_done and time.monotonic() - began < TIME_LIMIT:
            for batch, tally in crew.collect(BEAT):
                tallies[batch.trial] += tally
                run.fought += tally.fights
            if chores.stopping.is_set():
                _note(run, status=LabRun.Status.QUEUED, lease=None, fought=0, attempts=run.attempts - 1)
                return
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + BEAT
                if not _note(run, fought=run.fought, lease_ends=Now() + LEASE):
                    return
    if not all(tally.fights for tally in tallies):
        _fail(run, "It reached the time limit with too few fights to tell. Try fewer fighters.")
        return
    findings = LabFindings(question=plan.question, scores=tuple(map(Score.of, tallies)))
    _finish(run, LabRun.Status.DONE, stored_findings=findings.model_dump(mode="json"), fought=run.fought)


def _note(run: LabRun, **fields: Any) -> bool:
    """False if the run is no longer ours: it was cancelled, deleted or taken up elsewhere."""
    ours = LabRun.objects.unfinished().filter(pk=run.pk, lease=run.lease).update(**fields)
    live.publish(run.topic)
    return bool(ours)


def _finish(run: LabRun, status: LabRun.Status, **fields: Any) -> None:
    _note(run, status=status, finished=Now(), stored_plan=None, **fields)


def _fail(run: LabRun, problem: str) -> None:
    _finish(run, LabRun.Status.FAILED, problem=problem)
