"""An evening's session is dated by the table's clock, not by Greenwich. site.js puts the browser's zone in a cookie."""

from collections.abc import Callable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.decorators import sync_and_async_middleware

COOKIE = "zone"

_known = cache(available_timezones)


def _zone(request: HttpRequest) -> str | None:
    name = request.COOKIES.get(COOKIE)
    return name if name and name in _known() else None


@sync_and_async_middleware
def zone_middleware(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    def respond(request: HttpRequest) -> Any:
        with timezone.override(_zone(request)):
            return get_response(request)

    async def respond_async(request: HttpRequest) -> Any:
        with timezone.override(_zone(request)):
            return await get_response(request)

    return respond_async if iscoroutinefunction(get_response) else respond
