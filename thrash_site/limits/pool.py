"""Requests that are no part of a fight get only some of the database's pool, so a fight never queues behind them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connections

PAGE_CONNECTIONS = 14  # of `settings.POOL`. The rest are for fights, live updates and bots.
LONGEST_WAIT = 20  # seconds

_slots = threading.BoundedSemaphore(PAGE_CONNECTIONS)


class NoConnectionFree(OperationalError):
    pass


class _ThisThread(threading.local):
    limited = False
    has_slot = False


_thread = _ThisThread()


@contextmanager
def outside_fights() -> Iterator[None]:
    """In this block, a connection counts towards `PAGE_CONNECTIONS`. It is closed at the end."""
    _thread.limited = True
    try:
        yield
    finally:
        _thread.limited = False
        try:
            connections.close_all()
        finally:
            release_slot()


def acquire_slot() -> None:
    """For the database backend, before it connects."""
    if _thread.limited and not _thread.has_slot:
        if not _slots.acquire(timeout=LONGEST_WAIT):
            raise NoConnectionFree(f"all {PAGE_CONNECTIONS} connections for pages are in use")
        _thread.has_slot = True


def release_slot() -> None:
    """For the database backend, once a connection is back in the pool."""
    if _thread.has_slot:
        _thread.has_slot = False
        _slots.release()
