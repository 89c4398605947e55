"""Handles a full disk or a lost database: a 503 page that names the cause, and one log line with no traceback."""

import asyncio
import errno
import logging
import shutil
import sys
from http import HTTPStatus
from pathlib import Path

import psycopg
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from thrash_site.limits.pool import NoConnectionFree

DISK_FULL = "The server’s disk is full, so nothing can be saved. Whoever runs it must free some space."
NO_DATABASE = "The server has lost its database for the moment."
TOO_BUSY = "The server is too busy for this page at the moment."
# Lost connections, and a server that is short of something, shutting down or starting up.
OUTAGE_SQLSTATES = ("08", "53", "57P", "58")
WAL_SEGMENT = 16 * 2**20


def _cluster_is_full() -> bool:
    """PostgreSQL stops altogether when its own log cannot grow. The private one's socket lies beside its data."""
    host = Path(str(settings.DATABASES["default"]["HOST"]))
    try:
        return (host / "PG_VERSION").exists() and shutil.disk_usage(host).free < WAL_SEGMENT
    except OSError:
        return False


def cause_of(error: BaseException | None) -> str | None:
    """The message for an outage, or None for any other error."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if isinstance(error, NoConnectionFree):
        return TOO_BUSY
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if isinstance(error.__cause__, psycopg.errors.DiskFull):
        return DISK_FULL
    state = getattr(error.__cause__, "sqlstate", None)
    if state is not None and not state.startswith(OUTAGE_SQLSTATES):
        return None
    return DISK_FULL if _cluster_is_full() else NO_DATABASE


def server_error(request: HttpRequest) -> HttpResponse:
    cause = cause_of(sys.exception())
    if cause is None:
        return defaults.server_error(request)
    # Without the request, whose user and messages are in the database.
    page = render_to_string("503.html", {"cause": cause, "can_reload": request.method == "GET"})
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "3"})


class OutageFilter(logging.Filter):
    """Logs an outage in one line, without its traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if cause := cause_of(error):
            record.msg, record.args = "%s. %s (%s)", (record.getMessage(), cause, " ".join(str(error).split()))
            record.exc_info = None
        elif isinstance(error, asyncio.CancelledError):
            record.msg, record.args, record.exc_info = "A request was cut short as the server stopped.", (), None
        return True
