"""This process's open streams, and the one LISTEN connection that wakes them. Runs on the event loop."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field

import psycopg
from django.db import OperationalError, connections

from thrash_site.live import notify
from thrash_site.live.render_cache import RenderCache, render_batch
from thrash_site.live.updates import Leave, Outbox, Render, Update, event, outcome_of

logger = logging.getLogger(__name__)

RECONNECT = event("reconnect")


@dataclass(eq=False)
class Subscriber:
    """One open stream. `news` is set when its outbox has something to send."""

    audience: Hashable
    topics: frozenset[str]
    render: Render
    outbox: Outbox
    farewells: Mapping[str, bytes]  # topics that end the stream, each with its last event
    news: asyncio.Event = field(default_factory=asyncio.Event)
    watching: frozenset[str] = frozenset()  # the further topics that its last render asked for

    def end(self, farewell: bytes = b"") -> None:
        self.outbox.end(farewell)
        self.news.set()


class SubscriberIndex:
    """Subscribers by key. A key is deleted with its last subscriber, so that memory does not grow."""

    def __init__(self) -> None:
        self._subscribers: dict[Hashable, list[Subscriber]] = {}

    def __getitem__(self, key: Hashable) -> list[Subscriber]:
        return list(self._subscribers.get(key, ()))

    def add(self, key: Hashable, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(key, []).append(subscriber)

    def remove(self, key: Hashable, subscriber: Subscriber) -> None:
        self._subscribers[key].remove(subscriber)
        if not self._subscribers[key]:
            del self._subscribers[key]


class Dispatcher:
    """When a topic is published, renders once for each audience of it, and fills the subscribers' outboxes."""

    def __init__(self) -> None:
        self._subscribers: set[Subscriber] = set()
        self._by_topic = SubscriberIndex()
        self._by_audience = SubscriberIndex()
        self._caches: dict[str, RenderCache] = {}  # what `live.shared` keeps, by the topic that clears it
        self._stale: set[Hashable] = set()
        self._rendering: set[Hashable] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="live")
        self._listener_started = False
        self._listening = False
        self._closed = False

    @contextmanager
    def connected(self, subscriber: Subscriber) -> Iterator[None]:
        topics = {*subscriber.topics, *subscriber.farewells}
        self._subscribers.add(subscriber)
        self._by_audience.add(subscriber.audience, subscriber)
        for topic in topics:
            self._by_topic.add(topic, subscriber)
            self._caches.pop(topic, None)  # a page that has just loaded must not be sent anything older
        if self._closed:
            subscriber.end()
        elif self._listening:
            self._refresh(subscriber.audience)
        elif not self._listener_started:
            self._listener_started = True
            self._spawn(self._listen())
        try:
            yield
        finally:
            self._watch(subscriber, frozenset())
            self._subscribers.remove(subscriber)
            self._by_audience.remove(subscriber.audience, subscriber)
            for topic in topics:
                self._by_topic.remove(topic, subscriber)
                self._caches.pop(topic, None)

    def close(self) -> None:
        """End every stream, for the server would otherwise wait for them before it stops."""
        self._closed = True
        for subscriber in self._subscribers:
            subscriber.end()
        for task in self._tasks:
            task.cancel()

    def _watch(self, subscriber: Subscriber, topics: frozenset[str]) -> None:
        before, subscriber.watching = subscriber.watching, topics
        for topic in before - topics:
            self._by_topic.remove(topic, subscriber)
        for topic in topics - before:
            self._by_topic.add(topic, subscriber)
            self._stale.add(subscriber.audience)  # the topic may have been published since the render began

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work, context=Context())  # it outlives the request that began it
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _listen(self) -> None:
        try:
            async with await notify.listen() as listener:
                # First renders wait until now, so that no change can fall between a render and the LISTEN.
                self._listening = True
                for subscriber in self._subscribers:
                    self._refresh(subscriber.audience)
                async for notification in listener.notifies():
                    self._deliver(notification.payload)
        except psycopg.Error as error:
            logger.warning("Live updates lost the database: %s", " ".join(str(error).split()))
        finally:
            # Notifications may be missed from here on, sign-outs included, so every stream ends. Each browser then
            # reconnects, which checks its access, starts a new listener and sends it the current state.
            self._listener_started = self._listening = False
            for subscriber in self._subscribers:
                subscriber.end()

    def _deliver(self, topic: str) -> None:
        self._caches.pop(topic, None)
        for subscriber in self._by_topic[topic]:
            if topic in subscriber.farewells:
                subscriber.end(subscriber.farewells[topic])
        self._refresh(*(each.audience for each in self._by_topic[topic] if topic not in each.farewells))

    def _refresh(self, *audiences: Hashable) -> None:
        self._stale.update(audiences)
        if idle := [audience for audience in dict.fromkeys(audiences) if audience not in self._rendering]:
            self._rendering.update(idle)
            self._spawn(self._render_until_fresh(idle))

    async def _render_until_fresh(self, audiences: list[Hashable]) -> None:
        """One render at a time for an audience: states arrive in order, and a burst of changes costs two."""
        try:
            while stale := [audience for audience in audiences if audience in self._stale]:
                self._stale.difference_update(stale)
                await self._render([members for audience in stale if (members := self._by_audience[audience])])
        finally:
            self._rendering.difference_update(audiences)

    async def _render(self, audiences: list[list[Subscriber]]) -> None:
        jobs = [(audience[-1].render, min(each.outbox.cursor for each in audience)) for audience in audiences]
        topics = {topic for audience in audiences for topic in audience[-1].topics}
        kept = {topic: self._caches.setdefault(topic, {}) for topic in topics}
        outcomes = await asyncio.get_running_loop().run_in_executor(self._threads, _render_all, jobs, kept)
        for subscribers, outcome in zip(audiences, outcomes, strict=True):
            for subscriber in subscribers:
                if outcome is None:
                    subscriber.end()
                else:
                    subscriber.outbox.put(outcome)
                    subscriber.news.set()
                    if isinstance(outcome, Update) and subscriber in self._subscribers:
                        self._watch(subscriber, outcome.watch)


def _render_all(jobs: list[tuple[Render, int]], kept: Mapping[str, RenderCache]) -> list[Update | Leave | None]:
    """Call each render function with its cursor. The outcome is None for one that failed."""
    outcomes: list[Update | Leave | None] = [None] * len(jobs)
    with render_batch(kept):
        for place, (render, after) in enumerate(jobs):
            try:
                outcomes[place] = outcome_of(render, after)
            except Exception as error:
                logger.exception("A live update could not be rendered")
                if isinstance(error, OperationalError):
                    break  # the rest would each wait for the database in vain
    connections.close_all()
    return outcomes


dispatcher = Dispatcher()
