"""The job that plays a lab run. It only adds up: a pool of processes does the fighting."""

import logging
import time
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models.functions import Now
from django.dispatch import receiver
from procrastinate import JobContext
from procrastinate.contrib.django import app
from procrastinate.exceptions import JobAborted

from combat.engine.bots import Tally
from combat.models import LabRun
from thrash_site import jobs, live

from .plans import LabFindings, LabPlan, Score
from .pool import pool_for

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL = 0.4  # seconds between saves of progress, each of which also notices a cancel
TIME_LIMIT = 600  # seconds
MOST_ATTEMPTS = 3


def defer(run: LabRun) -> None:
    """With the lock, a second job for the same run waits for the first, and then finds nothing to do."""
    play_run.configure(lock=run.topic).defer(run_id=str(run.pk))


@receiver(jobs.worker_started)
def defer_unfinished_runs(**signal: object) -> None:
    """A run has no job if it came from a backup, or was asked for under release 0.1.0."""
    for run in LabRun.objects.unfinished().order_by("created").only("pk"):
        defer(run)


@app.task(name="play_lab_run", queue="lab", pass_context=True, retry=jobs.RETRY_IF_INTERRUPTED)
def play_run(context: JobContext, run_id: str) -> None:
    run = _start(run_id)
    if run is None:
        return
    if run.attempts > MOST_ATTEMPTS:
        _fail(run, "The server kept stopping during this run.")
        return
    try:
        _play(run, LabPlan.model_validate(run.stored_plan), context)
    except jobs.INTERRUPTIONS:
        raise
    except Exception:
        logger.exception("Lab run %s failed", run.pk)
        _fail(run, "The bots could not play this out. The server’s log says why.")


@transaction.atomic
def _start(run_id: str) -> LabRun | None:
    run = LabRun.objects.unfinished().select_for_update().filter(pk=run_id).first()
    if run:
        run.status, run.lease = LabRun.Status.RUNNING, uuid4()
        run.attempts, run.fought = run.attempts + 1, 0
        run.save(update_fields=["status", "lease", "attempts", "fought"])
        live.publish(run.topic)
    return run


def _play(run: LabRun, plan: LabPlan, context: JobContext) -> None:
    tallies, began = [Tally() for _ in plan.question.trials], time.monotonic()
    next_save = began + PROGRESS_INTERVAL
    with pool_for(plan) as pool:
        while not pool.is_done and time.monotonic() - began < TIME_LIMIT:
            for batch, tally in pool.collect(PROGRESS_INTERVAL):
                tallies[batch.trial] += tally
                run.fought += tally.fights
            if context.should_abort():
                _update(run, status=LabRun.Status.QUEUED, lease=None, fought=0, attempts=run.attempts - 1)
                raise JobAborted
            if time.monotonic() >= next_save:
                next_save = time.monotonic() + PROGRESS_INTERVAL
                if not _update(run, fought=run.fought):
                    return
    if not all(tally.fights for tally in tallies):
        _fail(run, "It reached the time limit with too few fights to tell. Try fewer fighters.")
        return
    findings = LabFindings(question=plan.question, scores=tuple(map(Score.of, tallies)))
    _finish(run, LabRun.Status.DONE, stored_findings=findings.model_dump(mode="json"), fought=run.fought)


def _update(run: LabRun, **fields: Any) -> bool:
    """False if the run was cancelled, deleted or started again by another worker."""
    ours = LabRun.objects.unfinished().filter(pk=run.pk, lease=run.lease).update(**fields)
    live.publish(run.topic)
    return bool(ours)


def _finish(run: LabRun, status: LabRun.Status, **fields: Any) -> None:
    _update(run, status=status, finished=Now(), stored_plan=None, **fields)


def _fail(run: LabRun, problem: str) -> None:
    _finish(run, LabRun.Status.FAILED, problem=problem)
