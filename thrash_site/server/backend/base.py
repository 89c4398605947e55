"""Django's PostgreSQL backend, with a pool that recovers at once from a restart of the database."""

import select
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from thrash_site.limits.pool import acquire_slot, release_slot

TRUSTED_FOR = 2.0  # seconds after a check, for a connection on which the server has not hung up


def _is_readable(connection: psycopg.Connection[Any]) -> bool:
    """An idle connection has nothing to read, unless it is being closed."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))


class DatabaseWrapper(base.DatabaseWrapper):
    checked = -TRUSTED_FOR  # shared by all threads

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """One dead connection means that all are. The pool's own check would sleep longer after each of them."""
        acquire_slot()
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            try:
                if time.monotonic() > self.checked + TRUSTED_FOR or _is_readable(connection):
                    ConnectionPool.check_connection(connection)
                    DatabaseWrapper.checked = time.monotonic()
            except psycopg.Error:
                pool.drain()
                pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection

    def close(self) -> None:
        try:
            super().close()
        finally:
            release_slot()
