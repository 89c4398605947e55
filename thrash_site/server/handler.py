"""Django under ASGI, with each request handled whole on one thread of a pool. Only the bodies of streams are async.

Django's own handler crosses to a thread and back twice for each middleware, and on a busy server every crossing waits
for the interpreter's lock. It also starts a thread for each request, which a stream would keep for hours.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpRequest, HttpResponseBase

THREADS = 64  # well above the costly requests that `thrash_site.limits` lets run at once


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._respond_in_the_pool = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self._respond_in_the_pool(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            connections.close_all()  # `request_finished` is sent on another thread, and for a stream much later
