"""Middleware that activates the browser's time zone, which site.js puts in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

COOKIE = "zone"

_known = cache(available_timezones)


def _zone(request: HttpRequest) -> str | None:
    name = request.COOKIES.get(COOKIE)
    return name if name and name in _known() else None


def zone_middleware(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def respond(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(_zone(request)):
            return get_response(request)

    return respond
