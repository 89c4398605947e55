"""ASGI middleware that limits a request body's size. Django spools a whole body to disk before its own limits apply."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from importlib import import_module
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import DatabaseError
from django.http import HttpResponseBase, parse_cookie
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from thrash_site.limits.pool import outside_fights

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

MEGABYTE = 2**20
MAX_FORM_BYTES = MEGABYTE
OTHER_FIELDS_BYTES = 3 * MEGABYTE  # beside a file. A megabyte of pasted text may triple in its encoding.


@dataclass(frozen=True)
class BodyLimit:
    most: int  # bytes
    refusal: str  # the message for a larger body


DEFAULT_LIMIT = BodyLimit(
    MAX_FORM_BYTES, f"That form holds over {MAX_FORM_BYTES // MEGABYTE} MB. Go back and shorten it."
)
SIGNED_OUT_LIMIT = BodyLimit(MAX_FORM_BYTES, "Sign in before you send a file.")


def upload(*, megabytes: int) -> Callable[[View], View]:
    """Let in a file of about this size, from someone who is signed in. The view still checks the exact size."""

    def decorate(view: View) -> View:
        refusal = f"That file is over {megabytes} MB. Go back and choose a smaller one."
        vars(view)["body_limit"] = BodyLimit(megabytes * MEGABYTE + OTHER_FIELDS_BYTES, refusal)
        return view

    return decorate


def _is_signed_in(cookies: bytes) -> bool:
    key = parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")
    try:
        with outside_fights():
            return key.isalnum() and SESSION_KEY in import_module(settings.SESSION_ENGINE).SessionStore(key)
    except DatabaseError:
        return True  # Django will say what is really wrong


async def _limit_for(scope: Scope) -> BodyLimit:
    try:
        limit: BodyLimit = getattr(resolve(scope["path"]).func, "body_limit", DEFAULT_LIMIT)
    except Resolver404:
        return DEFAULT_LIMIT
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    if limit is DEFAULT_LIMIT or await sync_to_async(_is_signed_in, thread_sensitive=False)(cookies):
        return limit
    return SIGNED_OUT_LIMIT


async def _refuse(send: Send, limit: BodyLimit) -> None:
    page = render_to_string("413.html", {"reason": limit.refusal}).encode()
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(page)),
        (b"content-security-policy", b"default-src 'self'"),
    ]
    await send({"type": "http.response.start", "status": HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "headers": headers})
    await send({"type": "http.response.body", "body": page})


def limit_body_size(application: Application) -> Application:
    """Refuse a body by its declared length, or if it declares none, as soon as too much of it has come."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        declared = next((int(value) for name, value in scope.get("headers", ()) if name == b"content-length"), 0)
        received = 0
        limit: BodyLimit | None = None

        async def refused(size: int) -> bool:
            nonlocal limit
            if size <= MAX_FORM_BYTES:
                return False
            limit = limit or await _limit_for(scope)
            if size <= limit.most:
                return False
            await _refuse(send, limit)
            return True

        async def counted() -> Mapping[str, Any]:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return {"type": "http.disconnect"} if await refused(received) else message

        if not await refused(declared):
            await application(scope, counted, send)

    return limited
