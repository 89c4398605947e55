"""The job that does an import or an export."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from procrastinate import JobContext
from procrastinate.contrib.django import app
from procrastinate.exceptions import JobAborted

from campaigns.errors import Refused
from thrash_site import jobs

from .exporting import export_campaign
from .importing import import_campaign
from .models import Transfer, TransferQuerySet
from .progress import Progress

logger = logging.getLogger(__name__)

PROGRESS_INTERVAL = 0.5  # seconds between saves of progress
MOST_ATTEMPTS = 3


@app.task(name="transfer_campaign", queue="transfers", pass_context=True, retry=jobs.RETRY_IF_INTERRUPTED)
def run_transfer(context: JobContext, transfer_id: str) -> None:
    attempt(context, transfer_id, _export_or_import)


def attempt(context: JobContext, transfer_id: str, work: Callable[[Transfer, Progress], None]) -> None:
    """`work` ends by calling `finish`. If it fails, the transfer says why."""
    unfinished = Transfer.objects.unfinished().filter(pk=transfer_id)
    unfinished.update(status=Transfer.Status.RUNNING, percent=0, attempts=F("attempts") + 1)
    transfer = unfinished.select_related("by", "campaign").first()
    if transfer is None:
        return
    try:
        if transfer.attempts > MOST_ATTEMPTS:
            raise Refused("The server kept stopping part of the way through. It may be short of memory or disk space.")
        with _saving_progress(unfinished, context) as progress:
            work(transfer, progress)
    except JobAborted:
        unfinished.update(status=Transfer.Status.QUEUED, percent=0, attempts=F("attempts") - 1)
        raise
    except jobs.INTERRUPTIONS:
        raise
    except Refused as refusal:
        finish(transfer, Transfer.Status.FAILED, problem=str(refusal))
    except Exception:
        logger.exception("The %s %s failed", transfer.kind, transfer.pk)
        finish(transfer, Transfer.Status.FAILED, problem="Something went wrong on the server. Its log says what.")


def _export_or_import(transfer: Transfer, progress: Progress) -> None:
    (_export if transfer.kind == Transfer.Kind.EXPORT else _import)(transfer, progress)


def _export(transfer: Transfer, progress: Progress) -> None:
    assert transfer.campaign
    with TemporaryFile() as file:
        export_campaign(transfer.campaign, file, progress)
        with transaction.atomic():
            if finish(transfer, Transfer.Status.DONE):
                transfer.write_file(file)


def _import(transfer: Transfer, progress: Progress) -> None:
    """Because of the key, a job that runs twice makes one campaign."""
    with TemporaryFile() as file:
        transfer.copy_into(file)
        name = transfer.new_name
        campaign = import_campaign(file=file, gm=transfer.by, name=name, key=transfer.pk, progress=progress)
    finish(transfer, Transfer.Status.DONE, campaign=campaign)


@transaction.atomic
def finish(transfer: Transfer, status: Transfer.Status, **fields: Any) -> bool:
    """Also deletes an import's file. False if the transfer is gone, or another worker has finished it."""
    if not Transfer.objects.unfinished().filter(pk=transfer.pk).update(status=status, **fields):
        return False
    transfer.chunks.all().delete()
    return True


@contextmanager
def _saving_progress(row: TransferQuerySet, context: JobContext) -> Iterator[Progress]:
    """Another thread saves it, with its own connection: the work is one transaction, which no page can see into."""
    next_save = 0.0

    def save(percent: int) -> None:
        try:
            row.update(percent=percent)
        finally:
            connection.close()

    def report(percent: int) -> None:
        nonlocal next_save
        if context.should_abort():
            raise JobAborted
        if time.monotonic() >= next_save:
            next_save = time.monotonic() + PROGRESS_INTERVAL
            saver.submit(save, percent)

    with ThreadPoolExecutor(1) as saver:
        yield Progress(report)
