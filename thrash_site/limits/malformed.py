"""Middleware that refuses a NUL in the path or a charset other than UTF-8, and drops headers with malformed URLs."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

PAGE_HEADERS = ("HTTP_REFERER", "HTTP_HX_CURRENT_URL")


def _is_url(text: str) -> bool:
    try:
        return urlsplit(text).path.startswith("/")
    except ValueError:
        return False


def _is_malformed(request: HttpRequest) -> bool:
    """PostgreSQL takes no NUL, and a charset such as UTF-7 can spell half a character, which nothing can store."""
    return "\0" in request.path or (request.encoding or "utf-8").lower() != "utf-8"


class MalformedRequestMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        for name in PAGE_HEADERS:
            if name in request.META and not _is_url(request.META[name]):
                del request.META[name]
        if _is_malformed(request):
            return HttpResponse(render_to_string("400.html"), status=400)
        return self.get_response(request)
