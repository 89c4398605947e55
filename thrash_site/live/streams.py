"""The response that a stream's view returns: server-sent events, with heartbeats between the updates."""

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
    subscriber = Subscriber((request.path, topics, audience), topics, render, outbox, farewells)
    holder = request.user.pk or request.path  # whose quota it counts towards; a big screen has no user
    return StreamingHttpResponse(_events(subscriber, holder), headers=HEADERS)


async def _events(subscriber: Subscriber, holder: Hashable) -> AsyncIterator[bytes]:
    clock = asyncio.get_running_loop().time
    with ExitStack() as stack:
        try:
            stack.enter_context(limits.STREAMS.place_for(holder))
        except limits.Busy as busy:
            yield event("busy", text=str(busy))
            return
        stack.enter_context(dispatcher.connected(subscriber))
        next_heartbeat = clock()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_heartbeat):
                    await subscriber.news.wait()
            subscriber.news.clear()
            ended = subscriber.outbox.ended
            if news := subscriber.outbox.take():
                yield news
                next_heartbeat = clock() + EARLY_HEARTBEAT
            if ended:
                return
            if clock() >= next_heartbeat:
                next_heartbeat = clock() + settings.LIVE_HEARTBEAT
                yield event("heartbeat", every=settings.LIVE_HEARTBEAT)
