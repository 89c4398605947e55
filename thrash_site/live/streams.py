"""The HTTP side of a stream."""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterable
from contextlib import ExitStack, suppress

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse

from thrash_site import limits
from thrash_site.live import cursors, notify
from thrash_site.live.dispatcher import RECONNECT, Subscriber, dispatcher
from thrash_site.live.updates import Outbox, Render, event, outcome_of

HEADERS = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
# Safari can hold a chunk back until the next one comes (WebKit bug 322545), so a heartbeat follows each update.
EARLY_HEARTBEAT = 0.1  # seconds


def stream(request: HttpRequest, *, topics: Iterable[str], audience: Hashable, render: Render) -> HttpResponseBase:
    """Push what `render` returns, now and whenever one of the topics is published."""
    try:
        outbox = Outbox(cursors.unseal(request.GET["after"]) if "after" in request.GET else 0)
    except ValueError:
        return HttpResponseBadRequest("This page is out of date. Reload it.", content_type="text/plain")

    if not isinstance(request, ASGIRequest):
        outbox.put(outcome_of(render, outbox.cursor))
        return HttpResponse(outbox.take() + RECONNECT, headers=HEADERS)

    farewells = {notify.user_topic(request.user.pk): RECONNECT}
    if key := request.session.session_key:
        farewells[notify.session_topic(key)] = event("leave", url="/")
    topics = frozenset([topics] if isinstance(topics, str) else topics)
    viewer = Subscriber((request.path, topics, audience), topics, render, outbox, farewells)
    holder = request.user.pk or request.path  # without an account, the address is the permission
    return StreamingHttpResponse(_events(viewer, holder), headers=HEADERS)


async def _events(viewer: Subscriber, holder: Hashable) -> AsyncIterator[bytes]:
    clock = asyncio.get_running_loop().time
    with ExitStack() as stack:
        try:
            stack.enter_context(limits.STREAMS.place_for(holder))
        except limits.Busy as busy:
            yield event("busy", text=str(busy))
            return
        stack.enter_context(dispatcher.connected(viewer))
        next_beat = clock()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_beat):
                    await viewer.news.wait()
            viewer.news.clear()
            ended = viewer.outbox.ended
            if news := viewer.outbox.take():
                yield news
                next_beat = clock() + EARLY_HEARTBEAT
            if ended:
                return
            if clock() >= next_beat:
                next_beat = clock() + settings.LIVE_HEARTBEAT
                yield event("heartbeat", every=settings.LIVE_HEARTBEAT)
