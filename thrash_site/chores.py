"""Work that a web process does between requests, each kind on a thread of its own. Knows nothing of the game.

`settings.CHORES` names the functions. The database, never the process, says what is waiting, so any process may do
any chore, and takes up what a dead one left. A function does a little work and returns the seconds until it is
needed again, or None if nothing is waiting. Whoever makes work for it calls `wake`.
"""

import logging
import threading
from collections import defaultdict

from django.conf import settings
from django.db import InterfaceError, OperationalError, connections, transaction
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

LOOK_AGAIN = 5.0  # seconds; this is how work that another process left is found
LAST_ORDERS = 3.0  # seconds for a chore to tidy up when the server stops

stopping = threading.Event()  # a chore that takes long must watch this
_bells: defaultdict[str, threading.Event] = defaultdict(threading.Event)
_threads: list[threading.Thread] = []


def start() -> None:
    if not _threads:
        for name, path in settings.CHORES.items():
            _threads.append(threading.Thread(target=_attend, args=[path, _bells[name]], name=name, daemon=True))
            _threads[-1].start()


def stop() -> None:
    stopping.set()
    for bell in _bells.values():
        bell.set()
    for thread in _threads:
        thread.join(LAST_ORDERS)


def wake(name: str) -> None:
    """Once the transaction commits."""
    transaction.on_commit(_bells[name].set)


def _attend(path: str, bell: threading.Event) -> None:
    while not stopping.is_set():
        bell.clear()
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
            bell.wait(LOOK_AGAIN if pause is None else min(pause, LOOK_AGAIN))
