"""Starting the private PostgreSQL again if it stops. This cannot be a job: the queue is in that database."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from thrash_site.server import StartupError
from thrash_site.server.postgres import PrivatePostgres

logger = logging.getLogger(__name__)


@contextmanager
def restarting_if_stopped(postgres: PrivatePostgres | None) -> Iterator[None]:
    if postgres is None:
        yield
        return
    done = threading.Event()
    thread = threading.Thread(target=_watch, args=[postgres, done], daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _watch(postgres: PrivatePostgres, done: threading.Event) -> None:
    complaint = ""
    while not done.wait(1):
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
