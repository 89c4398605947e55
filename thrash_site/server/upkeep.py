"""What a server does beside serving: it migrates, backs up, and keeps its private database running."""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from thrash_site.backups import archive
from thrash_site.backups.automatic import BackupDirectory, Occasion
from thrash_site.backups.database import applied_migrations
from thrash_site.server import StartupError
from thrash_site.server.postgres import PrivatePostgres

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0x7468726173  # any number that nothing else in the database locks
BACKUP_EVERY = timedelta(hours=1)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(direct: psycopg.Connection[Any], shelf: BackupDirectory | None = None) -> None:
    """Two servers that start together take turns. The lock goes when `direct` closes."""
    direct.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    if not needs_migrating():
        return
    if shelf and applied_migrations():
        back_up_first(shelf, "before-migration")
    call_command("migrate", interactive=False, verbosity=0)


def back_up_first(shelf: BackupDirectory, occasion: Occasion) -> Path | None:
    try:
        return shelf.add(occasion)
    except OSError as error:
        raise StartupError(
            f"Nothing was changed, because no backup could be made first in {shelf.directory}: {error.strerror}. "
            "Mend that, or set THRASH_BACKUPS to another directory."
        ) from error


@contextmanager
def _repeating(seconds: float, chore: Callable[[], None]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(seconds):
            chore()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _back_up(shelf: BackupDirectory) -> None:
    try:
        shelf.add("auto")
    except (OSError, DatabaseError) as error:
        logger.warning("The automatic backup in %s failed: %s", shelf.directory, " ".join(str(error).split()))
    finally:
        connection.close()


@contextmanager
def backing_up(shelf: BackupDirectory | None) -> Iterator[None]:
    """Every hour and on the way out, since a GM's laptop is often shut just after the awards."""
    if shelf is None:
        yield
        return
    archive.remove_unfinished(shelf.directory)

    def if_due() -> None:
        latest = max(shelf.backups("auto"), default=None)
        if latest is None or abs(datetime.now(UTC) - latest) >= BACKUP_EVERY:
            _back_up(shelf)

    try:
        with _repeating(60, if_due):
            yield
    finally:
        _back_up(shelf)


@contextmanager
def watching(postgres: PrivatePostgres | None) -> Iterator[None]:
    if postgres is None:
        yield
        return
    complaint = ""

    def revive() -> None:
        nonlocal complaint
        try:
            if postgres.revive():
                logger.warning("PostgreSQL had stopped, and is running again.")
            complaint = ""
        except (StartupError, OSError) as error:
            cause = str(error).partition("] ")[2] or str(error)  # without the log line's time and process
            gist = re.sub(r"\d+", "", cause)  # a file's name may have the process in it too
            if gist != complaint:
                logger.warning("PostgreSQL has stopped, and will be tried again every second: %s", cause)
            complaint = gist

    with _repeating(1, revive):
        yield
