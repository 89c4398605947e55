"""What a web process runs beside its requests: the job queue's worker, and threads for what cannot wait for a job.

`settings.BACKGROUND_THREADS` names a function for each thread. It does a little work, and returns the seconds until it
is needed again, or None if nothing is waiting. Whoever makes work for it calls `wake`. The database says what is
waiting, so any process takes up what a dead one left.

Bots move this way. Their steps are due a fraction of a second apart, and a worker finds a delayed job only when it
next polls the queue.
"""

import logging
import threading
from collections import defaultdict
from contextlib import ExitStack

from django.conf import settings
from django.db import InterfaceError, OperationalError, connections, transaction
from django.utils.module_loading import import_string

from thrash_site.jobs import process

logger = logging.getLogger(__name__)

POLL_INTERVAL = 5.0  # seconds; this is how work that another process left is found
STOP_TIMEOUT = 3.0  # seconds for a thread to finish when the server stops

stopping = threading.Event()
_wake_ups: defaultdict[str, threading.Event] = defaultdict(threading.Event)
_threads: list[threading.Thread] = []
_worker = ExitStack()


def start() -> None:
    if _threads:
        return
    for name, path in settings.BACKGROUND_THREADS.items():
        _threads.append(threading.Thread(target=_repeat, args=[path, _wake_ups[name]], name=name, daemon=True))
        _threads[-1].start()
    if process.is_wanted():
        _worker.enter_context(process.running())


def stop() -> None:
    stopping.set()
    for wake_up in _wake_ups.values():
        wake_up.set()
    _worker.close()
    for thread in _threads:
        thread.join(STOP_TIMEOUT)


def wake(name: str) -> None:
    """Have that thread call its function as soon as the transaction commits."""
    transaction.on_commit(_wake_ups[name].set)


def _repeat(path: str, wake_up: threading.Event) -> None:
    while not stopping.is_set():
        wake_up.clear()
        pause = None
        try:
            pause = import_string(path)()
        except (OperationalError, InterfaceError) as error:
            logger.warning("%s lost the database: %s", path, " ".join(str(error).split()))
        except Exception:
            logger.exception("%s failed", path)
        finally:
            connections.close_all()
        if not stopping.is_set():
            wake_up.wait(POLL_INTERVAL if pause is None else min(pause, POLL_INTERVAL))
