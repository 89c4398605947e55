"""Times every page that links lead to, in a campaign of 150 sessions and in one of 1,500."""

import html
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import Resolver404, resolve, reverse

from thrash_site.accounts.models import User

from .history import History
from .report import Figure, milliseconds
from .rig import Rig
from .screens import Screen
from .tables import Table

VISITS = 20  # so p95 is the second slowest
SHOWN = 5
KINDS = {  # the routes that serve several kinds of page, and the arguments that tell those apart
    "characters:advances": ("aisle",),
    "characters:build": ("fighter_id", "step", "move"),
    "characters:sheet": ("fighter_id",),
    "combat:fight": ("fight_id",),
    "hub:attach": ("kind",),
    "hub:ban_rule": ("section",),
    "hub:change_rule": ("section",),
    "hub:rule": ("section",),
    "hub:rules": ("q",),
    "hub:rules_section": ("section",),
    "hub:search": ("q",),
}
ASSET_URL = re.compile(r'(?:<link [^>]*href=|<script [^>]*src=|<use href=|url\(|from |import )"([\w./-]+\.\w+)["#]')
WHOLE_FONT = re.compile(r"(?<!\.latin)\.woff2$")  # fetched only for a rare letter


@dataclass(frozen=True)
class Page:
    address: str
    user: User
    queries: int  # on a second visit
    sql: str = ""  # all of them


def _name(address: str, history: History) -> str | None:
    """Pages of one name differ only in whose they are. None for a file."""
    parts = urlsplit(address)
    try:
        match = resolve(parts.path)
    except Resolver404:
        return None
    asked = dict(parse_qsl(parts.query))
    kinds = (
        history.apart.get(match.kwargs[key]) if key.endswith("_id") else key if key in ("q", "move") else value
        for key, value in (match.kwargs | asked).items()
        if key in KINDS.get(match.view_name, ())
    )
    words = [match.view_name, *filter(None, kinds)]
    return None if re.search(r"\.\w+$", parts.path) else " ".join(words)


def crawl(history: History, user: User, *, depth: int = 99, also: Sequence[str] = ()) -> dict[str, Page]:
    """The first page of each name that links lead to."""
    client, home = Client(headers={"Host": "127.0.0.1"}), history.campaign.get_absolute_url()
    client.force_login(user, backend=settings.AUTHENTICATION_BACKENDS[-1])
    found: dict[str, Page] = {}
    unlinked = [f"{reverse(route, args=[history.campaign.pk])}?q=knock+fight" for route in ("hub:search", "hub:rules")]
    unlinked.append(history.campaign.screen_link.get_absolute_url())
    seen, queue = set(), [(address, 0) for address in (home, "/", *unlinked, *also)]
    for address, clicks in queue:
        if (name := _name(address, history)) is None or name in seen:
            continue
        seen.add(name)
        page = client.get(address)
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            with CaptureQueriesContext(connection) as queries:
                client.get(address)
            found[name] = Page(address, user, len(queries), " ".join(query["sql"] for query in queries))
            links = (urljoin(address, html.unescape(link)) for link in re.findall(r'<a [^>]*href="([^"#]+)', page.text))
            queue += [(link, clicks + 1) for link in links if link.startswith(home) and clicks < depth]
    return found


def pages_of(history: History) -> dict[str, Page]:
    """All of the GM's, and a player's as far as one click from home."""
    player = history.cast[0].owner
    assert player
    theirs = {f"{name} as a player": page for name, page in crawl(history, player, depth=1).items()}
    return crawl(history, history.gm.user) | theirs


async def timed(screen: Screen, address: str) -> float:
    start = time.perf_counter()
    await screen.get(address)
    return time.perf_counter() - start


async def every_page(rig: Rig, sessions: int, *, listing: bool) -> AsyncIterator[Figure]:
    small, large = History.of(sessions), History.of(10 * sessions)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as autovacuum would have, over the years
    pages, later = pages_of(small), pages_of(large)
    names = sorted(pages.keys() & later.keys())
    times: dict[str, tuple[list[float], list[float]]] = {name: ([], []) for name in names}
    async with AsyncExitStack() as stack:
        users = {page.user for page in (*pages.values(), *later.values())}
        screens = {user: await stack.enter_async_context(Screen(rig.url, user)) for user in users}
        floor = milliseconds([await timed(screens[small.gm.user], "/floor/") for _ in range(100)])
        for name in names:
            for _ in range(VISITS + 1):
                for page, taken in zip((pages[name], later[name]), times[name], strict=True):
                    taken.append(await timed(screens[page.user], page.address))
    p95 = {name: milliseconds(each[1:]) for name, (each, _) in times.items()}
    growth = {name: milliseconds(ten[1:], 50) / milliseconds(one[1:], 50) for name, (one, ten) in times.items()}
    slowest = sorted(names, key=p95.__getitem__, reverse=True)
    yield Figure(f"The median of {len(names)} pages at {sessions} sessions: p95", p95[slowest[len(names) // 2]], "ms")
    for name in slowest if listing else slowest[:1]:
        yield Figure(f"… `{name}`" if listing else f"… the slowest (`{name}`)", p95[name], "ms", 50, floor)
    first = max(names, key=lambda name: times[name][0][0])
    yield Figure(f"… the slowest first visit (`{first}`)", 1000 * times[first][0][0], "ms")
    for name in sorted(names, key=growth.__getitem__, reverse=True)[: SHOWN if listing else 1]:
        yield Figure(f"… at {10 * sessions:,} sessions, the most that one slows (`{name}`)", growth[name], "×", 2)
    more = [f"`{name}`" for name in names if later[name].queries > pages[name].queries]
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
            named = [name for name in ASSET_URL.findall(text) if not WHOLE_FONT.search(name)]
            queue += [each for each in {urljoin(address, name) for name in named} if each not in queue]
    yield Figure(f"A fight page's first load ({len(queue)} files)", total / 1000, "KB", 200)
