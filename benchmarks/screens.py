"""A signed-in HTTP client that stands in for one person's browser."""

import asyncio
import gzip
import json
import time
from collections.abc import Mapping
from types import TracebackType
from typing import Self

import aiohttp
from django.conf import settings
from django.test import Client

from thrash_site.accounts.models import User

CSRF = "b" * 32
TIMEOUT = 30


class Screen:
    def __init__(self, url: str, user: User) -> None:
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        session = client.cookies[settings.SESSION_COOKIE_NAME].value
        cookies = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF}"
        self.http = aiohttp.ClientSession(
            url,
            headers={"Cookie": cookies, "X-CSRFToken": CSRF},
            timeout=aiohttp.ClientTimeout(sock_read=TIMEOUT * 4),
            read_bufsize=2**20,
            cookie_jar=aiohttp.DummyCookieJar(),
            connector=aiohttp.TCPConnector(keepalive_timeout=2),  # or the server may close one just as it is used
        )
        self.entries: list[str] = []  # of the log, as they were pushed
        self.updated_at = 0.0
        self._updated = asyncio.Event()
        self._watching: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if self._watching:
            self._watching.cancel()
        await self.http.close()

    async def get(self, path: str) -> bytes:
        async with self.http.get(path, raise_for_status=True) as response:
            return await response.read()

    async def weigh(self, path: str) -> tuple[int, str]:
        """The bytes of the answer on the wire, asked for as a browser does over plain HTTP, and its text."""
        async with self.http.get(path, headers={"Accept-Encoding": "gzip"}, auto_decompress=False) as response:
            response.raise_for_status()
            body = await response.read()
            size = len(body) + sum(len(name) + len(value) + 4 for name, value in response.raw_headers)
            body = gzip.decompress(body) if "Content-Encoding" in response.headers else body
        return size, body.decode(errors="replace")

    async def post(self, path: str, fields: Mapping[str, object] | None = None) -> int:
        async with self.http.post(path, data=fields, headers={"HX-Request": "true"}, allow_redirects=False) as response:
            await response.read()
            return response.status

    async def watch(self, path: str) -> None:
        """Open a stream, and return once its first update is in."""
        self._watching = asyncio.create_task(self._listen(path))
        await self.next_update()

    def expect_update(self) -> None:
        self._updated.clear()

    async def next_update(self) -> float:
        async with asyncio.timeout(TIMEOUT):
            await self._updated.wait()
        return self.updated_at

    async def _listen(self, path: str) -> None:
        async with self.http.get(path, raise_for_status=True) as response:
            is_update = False
            async for line in response.content:
                if is_update:
                    self.updated_at = time.perf_counter()
                    self.entries += [entry["html"] for entry in json.loads(line.removeprefix(b"data: "))["entries"]]
                    self._updated.set()
                is_update = line == b"event: update\n"
