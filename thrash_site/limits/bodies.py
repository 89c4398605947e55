"""Under ASGI, Django spools a whole body to disk before any of its own limits apply. So this stands in front of it."""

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
ANY_FORM = MEGABYTE
REST_OF_THE_FORM = 3 * MEGABYTE  # beside a file. A megabyte of pasted text may triple in its encoding.


@dataclass(frozen=True)
class Allowance:
    most: int
    refusal: str


USUAL = Allowance(ANY_FORM, f"That form holds over {ANY_FORM // MEGABYTE} MB. Go back and shorten it.")
SIGNED_OUT = Allowance(ANY_FORM, "Sign in before you send a file.")


def upload(*, megabytes: int) -> Callable[[View], View]:
    """Let in a file of about this size, from someone who is signed in. The view still checks the exact size."""

    def decorate(view: View) -> View:
        refusal = f"That file is over {megabytes} MB. Go back and choose a smaller one."
        vars(view)["allowance"] = Allowance(megabytes * MEGABYTE + REST_OF_THE_FORM, refusal)
        return view

    return decorate


def _is_signed_in(cookies: bytes) -> bool:
    key = parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")
    try:
        with outside_fights():
            return key.isalnum() and SESSION_KEY in import_module(settings.SESSION_ENGINE).SessionStore(key)
    except DatabaseError:
        return True  # Django will say what is really wrong


async def _allowance_for(scope: Scope) -> Allowance:
    try:
        allowance: Allowance = getattr(resolve(scope["path"]).func, "allowance", USUAL)
    except Resolver404:
        return USUAL
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    if allowance is USUAL or await sync_to_async(_is_signed_in, thread_sensitive=False)(cookies):
        return allowance
    return SIGNED_OUT


async def _refuse(send: Send, allowance: Allowance) -> None:
    page = render_to_string("413.html", {"reason": allowance.refusal}).encode()
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(page)),
        (b"content-security-policy", b"default-src 'self'"),
    ]
    await send({"type": "http.response.start", "status": HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "headers": headers})
    await send({"type": "http.response.body", "body": page})


def limiting_bodies(application: Application) -> Application:
    """Refuse a body by its declared length, or if it declares none, as soon as too much of it has come."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        declared = next((int(value) for name, value in scope.get("headers", ()) if name == b"content-length"), 0)
        received = 0
        allowance: Allowance | None = None

        async def refused(size: int) -> bool:
            nonlocal allowance
            if size <= ANY_FORM:
                return False
            allowance = allowance or await _allowance_for(scope)
            if size <= allowance.most:
                return False
            await _refuse(send, allowance)
            return True

        async def counted() -> Mapping[str, Any]:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return {"type": "http.disconnect"} if await refused(received) else message

        if not await refused(declared):
            await application(scope, counted, send)

    return limited
