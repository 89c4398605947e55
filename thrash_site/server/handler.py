"""Django under ASGI, with one hand-over to a thread for each request.

Only the bodies of streams are async. Django's own handler would cross to a thread and back twice for each middleware,
and on a busy server every crossing waits for the interpreter's lock.
"""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class OneHopHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
