"""Clearing out what has had its time."""

import time
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from campaigns.models import Binned, SpentKey
from thrash_site.accounts import placeholders

from .bin.services import empty

KEYS_KEPT = timedelta(days=30)  # a form that is sent again after this long counts again
EVERY = 3600.0  # seconds

_due = time.monotonic() + 60  # a server that has just started has better things to do


def when_due() -> None:
    """The chore. Several processes may sweep at once, and then find less to do."""
    global _due
    if time.monotonic() >= _due:
        _due = time.monotonic() + EVERY
        sweep()


def sweep() -> None:
    now = timezone.now()
    empty(Binned.objects.filter(deleted__lte=now - Binned.KEPT).defer("stored"))
    SpentKey.objects.filter(spent__lte=now - KEYS_KEPT).delete()
    SessionStore.clear_expired()
    placeholders.forget_unmentioned()
