"""Publishing topics to every web process, through PostgreSQL's NOTIFY and LISTEN."""

import hashlib
from typing import Any

import psycopg
from django.db import connection

CHANNEL = "thrash_live"
# A listener never writes, so only keepalives would tell it that a remote database has gone.
TIMEOUTS: dict[str, Any] = {"connect_timeout": 5, "keepalives_idle": 20, "keepalives_interval": 5}


def publish(*topics: str) -> None:
    """Refresh every stream of the topics. PostgreSQL delivers this on commit, and drops it on a rollback."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, unnest(%s::text[]))", [CHANNEL, list(topics)])


def session_topic(session_key: str) -> str:
    return f"live.session:{hashlib.sha256(session_key.encode()).hexdigest()}"


def user_topic(user_id: object) -> str:
    return f"live.user:{user_id}"


async def listen() -> psycopg.AsyncConnection[Any]:
    """A listening connection of its own, outside Django's pool."""
    django_only = ("cursor_factory", "context")
    chosen = {name: value for name, value in connection.get_connection_params().items() if name not in django_only}
    listener = await psycopg.AsyncConnection.connect(autocommit=True, **(TIMEOUTS | chosen))
    await listener.execute(f"LISTEN {CHANNEL}")
    return listener
