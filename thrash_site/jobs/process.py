"""The worker that a web server starts for itself. It is a process, so that a long import cannot slow a fight."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

logger = logging.getLogger(__name__)

SWITCH = "THRASH_WORKER"  # "off" in the environment: this server starts no worker
START_AFTER = 2  # seconds, so that the first pages have the machine to themselves
STOP_TIMEOUT = 3  # seconds for its jobs to go back on the queue


def is_wanted() -> bool:
    return os.environ.get(SWITCH) != "off"


@contextmanager
def running(backups: Path | None = None) -> Iterator[None]:
    """Keep a worker running during the block. With `backups`, it makes one there every hour."""
    stopping = threading.Event()
    thread = threading.Thread(target=_supervise, args=[backups, stopping], name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _supervise(backups: Path | None, stopping: threading.Event) -> None:
    command = [sys.executable, "-P", "-m", "thrash_site.jobs", *([str(backups)] if backups else [])]
    while not stopping.wait(START_AFTER):
        # In a group of its own, because Ctrl-C is for the server, which then stops it by closing its input.
        with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as worker:
            while worker.poll() is None and not stopping.wait(1):
                pass
            if not stopping.is_set():
                logger.warning("The worker ended with status %s. Starting another.", worker.returncode)
            with suppress(subprocess.TimeoutExpired):
                worker.communicate(timeout=STOP_TIMEOUT)
            worker.kill()
