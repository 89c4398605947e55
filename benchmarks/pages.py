"""Every page that links lead to, in a campaign of 150 sessions and in one of 1,500."""

import html
import re
import time
from collections.abc import AsyncIterator
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import Resolver404, resolve

from .history import History
from .report import Figure, milliseconds
from .rig import Rig
from .screens import Screen
from .tables import Table

VISITS = 20  # so p95 is the second slowest
SHOWN = 5
NAMED = re.compile(r'(?:<link [^>]*href=|<script [^>]*src=|<use href=|url\(|from |import )"([\w./-]+\.\w+)["#]')


def crawl(history: History) -> dict[str, tuple[str, int]]:
    """The first address found for each route, as the GM, and the queries that a second visit takes."""
    client, home = Client(headers={"Host": "127.0.0.1"}), history.campaign.get_absolute_url()
    client.force_login(history.gm.user, backend=settings.AUTHENTICATION_BACKENDS[-1])
    found: dict[str, tuple[str, int]] = {}
    seen, queue = set(), [home, f"{home}search/?q=knock+fight"]
    for address in queue:
        try:
            match = resolve(urlsplit(address).path)
        except Resolver404:
            continue
        name = " ".join([match.view_name, match.kwargs.get("step", "")]).strip()
        if name in seen or re.search(r"\.\w+$", urlsplit(address).path):
            continue
        seen.add(name)
        page = client.get(address)
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            with CaptureQueriesContext(connection) as queries:
                client.get(address)
            found[name] = address, len(queries)
            links = (urljoin(address, html.unescape(link)) for link in re.findall(r'<a [^>]*href="([^"#]+)', page.text))
            queue += [link for link in links if link.startswith(home)]
    return found


async def timed(screen: Screen, address: str) -> float:
    start = time.perf_counter()
    await screen.get(address)
    return time.perf_counter() - start


async def every_page(rig: Rig, sessions: int, *, listing: bool) -> AsyncIterator[Figure]:
    small, large = History.of(sessions), History.of(10 * sessions)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as autovacuum would have, over the years
    pages, later = crawl(small), crawl(large)
    names = sorted(pages.keys() & later.keys())
    times: dict[str, tuple[list[float], list[float]]] = {name: ([], []) for name in names}
    async with Screen(rig.url, small.gm.user) as first, Screen(rig.url, large.gm.user) as second:
        floor = milliseconds([await timed(first, "/floor/") for _ in range(100)])
        for name in names:
            for _ in range(VISITS + 1):
                times[name][0].append(await timed(first, pages[name][0]))
                times[name][1].append(await timed(second, later[name][0]))
    p95 = {name: milliseconds(each[1:]) for name, (each, _) in times.items()}
    growth = {name: milliseconds(ten[1:], 50) / milliseconds(one[1:], 50) for name, (one, ten) in times.items()}
    slowest = sorted(names, key=p95.__getitem__, reverse=True)
    yield Figure(f"The median of {len(names)} pages at {sessions} sessions: p95", p95[slowest[len(names) // 2]], "ms")
    for name in slowest if listing else slowest[:1]:
        yield Figure(f"… `{name}`" if listing else f"… the slowest (`{name}`)", p95[name], "ms", 50, floor)
    for name in sorted(names, key=growth.__getitem__, reverse=True)[: SHOWN if listing else 1]:
        yield Figure(f"… at {10 * sessions:,} sessions, the most that one slows (`{name}`)", growth[name], "×", 2)
    more = [f"`{name}`" for name in names if later[name][1] > pages[name][1]]
    yield Figure(f"… pages that then take more queries {' '.join(more)}".strip(), len(more), "", 0)


async def weight(rig: Rig) -> AsyncIterator[Figure]:
    """The GM's page, which is the heaviest, and all that it, its style sheets and its scripts name. Headers count."""
    table = Table.new(0)
    table.play(until=60)
    total, queue = 0, [table.path("fight")]
    async with Screen(rig.url, table.gm) as screen:
        for address in queue:
            size, text = await screen.weigh(address)
            total += size
            named = NAMED.findall(text)
            queue += [each for each in {urljoin(address, name) for name in named} if each not in queue]
    yield Figure(f"A fight page's first load ({len(queue)} files)", total / 1000, "KB", 200)
