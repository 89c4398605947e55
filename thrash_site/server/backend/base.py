"""Django's PostgreSQL backend, with a pool that recovers at once from a restart of the database."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """One dead connection means that all are. The pool's own check would sleep longer after each of them."""
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            try:
                ConnectionPool.check_connection(connection)
            except psycopg.Error:
                pool.drain()
                pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection
