"""What no browser sends, turned away once so that no view has to think of it."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

PAGE_HEADERS = ("HTTP_REFERER", "HTTP_HX_CURRENT_URL")


def _is_address(text: str) -> bool:
    try:
        return urlsplit(text).path.startswith("/")
    except ValueError:
        return False


def _is_garbled(request: HttpRequest) -> bool:
    """PostgreSQL takes no NUL, and a charset such as UTF-7 can spell half a character, which nothing can store."""
    for name in PAGE_HEADERS:
        if name in request.META and not _is_address(request.META[name]):
            del request.META[name]
    return "\0" in request.path or (request.encoding or "utf-8").lower() != "utf-8"


class MalformedRequestMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if _is_garbled(request):
            return HttpResponse(render_to_string("400.html"), status=400)
        return self.get_response(request)
