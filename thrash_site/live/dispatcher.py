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
from thrash_site.live.rounds import Shelf, one_round
from thrash_site.live.updates import Leave, Outbox, Render, Update, event, outcome_of

logger = logging.getLogger(__name__)

RECONNECT = event("reconnect")


@dataclass(eq=False)
class Subscriber:
    audience: Hashable
    topics: frozenset[str]
    render: Render
    outbox: Outbox
    farewells: Mapping[str, bytes]  # topics that end the stream, each with its last event
    news: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self, farewell: bytes = b"") -> None:
        self.outbox.end(farewell)
        self.news.set()


class Index:
    """Viewers by key. A key goes with its last viewer, so that nothing piles up in a long-lived process."""

    def __init__(self) -> None:
        self._viewers: dict[Hashable, list[Subscriber]] = {}

    def __getitem__(self, key: Hashable) -> list[Subscriber]:
        return list(self._viewers.get(key, ()))

    def add(self, key: Hashable, viewer: Subscriber) -> None:
        self._viewers.setdefault(key, []).append(viewer)

    def remove(self, key: Hashable, viewer: Subscriber) -> None:
        self._viewers[key].remove(viewer)
        if not self._viewers[key]:
            del self._viewers[key]


class Dispatcher:
    def __init__(self) -> None:
        self._viewers: set[Subscriber] = set()
        self._by_topic = Index()
        self._by_audience = Index()
        self._shelves: dict[str, Shelf] = {}  # what rounds have read, by the topic that will outdate it
        self._stale: set[Hashable] = set()
        self._rendering: set[Hashable] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="live")
        self._listener_started = False
        self._listening = False
        self._closed = False

    @contextmanager
    def connected(self, viewer: Subscriber) -> Iterator[None]:
        topics = {*viewer.topics, *viewer.farewells}
        self._viewers.add(viewer)
        self._by_audience.add(viewer.audience, viewer)
        for topic in topics:
            self._by_topic.add(topic, viewer)
            self._shelves.pop(topic, None)  # a page that has just loaded must not be sent anything older
        if self._closed:
            viewer.end()
        elif self._listening:
            self._refresh(viewer.audience)
        elif not self._listener_started:
            self._listener_started = True
            self._spawn(self._listen())
        try:
            yield
        finally:
            self._viewers.remove(viewer)
            self._by_audience.remove(viewer.audience, viewer)
            for topic in topics:
                self._by_topic.remove(topic, viewer)
                self._shelves.pop(topic, None)

    def close(self) -> None:
        """End every stream, for the server would otherwise wait for them before it stops."""
        self._closed = True
        for viewer in self._viewers:
            viewer.end()
        for task in self._tasks:
            task.cancel()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work, context=Context())  # it outlives the request that began it
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _listen(self) -> None:
        try:
            async with await notify.listen() as listener:
                # First renders wait until now, so that no change can fall between a render and the LISTEN.
                self._listening = True
                for viewer in self._viewers:
                    self._refresh(viewer.audience)
                async for notification in listener.notifies():
                    self._deliver(notification.payload)
        except psycopg.Error as error:
            logger.warning("Live updates lost the database: %s", " ".join(str(error).split()))
        finally:
            # Anything may be missed from here on, sign-outs included. So the browsers come back through the
            # front door: that checks their access, starts a new listener and catches them up.
            self._listener_started = self._listening = False
            for viewer in self._viewers:
                viewer.end()

    def _deliver(self, topic: str) -> None:
        self._shelves.pop(topic, None)
        for viewer in self._by_topic[topic]:
            if topic in viewer.farewells:
                viewer.end(viewer.farewells[topic])
        self._refresh(*(viewer.audience for viewer in self._by_topic[topic] if topic not in viewer.farewells))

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
                await self._render([viewers for audience in stale if (viewers := self._by_audience[audience])])
        finally:
            self._rendering.difference_update(audiences)

    async def _render(self, audiences: list[list[Subscriber]]) -> None:
        jobs = [(viewers[-1].render, min(viewer.outbox.cursor for viewer in viewers)) for viewers in audiences]
        kept = {topic: self._shelves.setdefault(topic, {}) for viewers in audiences for topic in viewers[-1].topics}
        outcomes = await asyncio.get_running_loop().run_in_executor(self._threads, _render_a_round, jobs, kept)
        for viewers, outcome in zip(audiences, outcomes, strict=True):
            for viewer in viewers:
                if outcome is None:
                    viewer.end()
                else:
                    viewer.outbox.put(outcome)
                    viewer.news.set()


def _render_a_round(jobs: list[tuple[Render, int]], kept: Mapping[str, Shelf]) -> list[Update | Leave | None]:
    """None for each that failed."""
    outcomes: list[Update | Leave | None] = [None] * len(jobs)
    with one_round(kept):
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
