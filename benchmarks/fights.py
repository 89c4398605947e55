"""Times a tap: from its request until the last screen of its fight has the update."""

import asyncio
import random
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from combat.screen.log import entries
from combat.selectors import FightContext
from thrash_site.live.cursors import seal

from .report import Figure, milliseconds
from .rig import Rig
from .screens import Screen
from .tables import Table

TAPS = 300
PACE = 0.1  # seconds between the taps of one fight, so that each finds the server at rest
RATE = 20  # taps a second, over all the fights of a busy server


@dataclass
class Room:
    """A table with its six screens open."""

    table: Table
    screens: dict[object, Screen]
    opened_at: int
    floor: bool
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def timed(self, sender: Screen, path: str, fields: Mapping[str, object] | None = None) -> float:
        for screen in self.screens.values():
            screen.expect_update()
        start = time.perf_counter()
        if (status := await sender.post(path, fields)) != 204:
            raise RuntimeError(f"{path} answered {status} to {fields}")
        return max([await screen.next_update() for screen in self.screens.values()]) - start

    async def tap(self) -> float:
        table = self.table
        async with self.busy:
            if self.floor:
                return await self.timed(self.screens[table.gm.pk], f"/floor/{table.campaign.pk}/tap/")
            if table.patch_up():
                await asyncio.sleep(0.3)  # for its update to pass
            tap = table.next_tap()
            return await self.timed(self.screens[tap.user.pk], tap.path, tap.fields)

    async def undo(self) -> float:
        self.table.look()
        fields = {"version": self.table.fight.version}
        return await self.timed(self.screens[self.table.gm.pk], self.table.path("undo"), fields)

    def lost(self) -> int:
        """Log entries that a screen should have had, and has not, or has twice."""
        self.table.look()
        count = 0
        for member in self.table.campaign.members.all():
            viewer = FightContext(member, self.table.fight).viewer
            due = [entry.id for entry in entries(self.table.fight, viewer, after=self.opened_at)]
            had = re.findall(r' id="(step-\w+)"', "".join(self.screens[member.user_id].entries))
            count += len({*due} ^ {*had}) + len(had) - len({*had})
        return count


@asynccontextmanager
async def rooms(rig: Rig, tables: Sequence[Table], *, floor: bool = False) -> AsyncIterator[list[Room]]:
    async with AsyncExitStack() as stack:
        opened = []
        for table in tables:
            table.look()
            version = table.fight.version
            path = f"/floor/{table.campaign.pk}/stream/" if floor else f"{table.path('stream')}?after={seal(version)}"
            screens: dict[object, Screen] = {}
            for user in table.people:
                screens[user.pk] = await stack.enter_async_context(Screen(rig.url, user))
                await screens[user.pk].watch(path)
            opened.append(Room(table, screens, version, floor))
        yield opened


async def paced(tap: Callable[[], Awaitable[float]], count: int) -> list[float]:
    times = []
    for _ in range(count):
        await asyncio.sleep(PACE)
        times.append(await tap())
    return times


async def at_a_steady_rate(opened: Sequence[Room], seconds: float) -> list[float]:
    """Taps go out on time, whether or not the earlier ones have been answered."""
    order, start = random.Random(0).sample(opened, len(opened)), time.perf_counter()
    async with asyncio.TaskGroup() as group:
        taps = []
        for number in range(int(seconds * RATE)):
            await asyncio.sleep(start + number / RATE - time.perf_counter())
            taps.append(group.create_task(order[number % len(order)].tap()))
    return [tap.result() for tap in taps]


async def one_fight(rig: Rig) -> AsyncIterator[Figure]:
    table, times = Table.new(0), {}
    for floor in (True, False):
        async with rooms(rig, [table], floor=floor) as (room,):
            await paced(room.tap, 10)
            times[floor] = await paced(room.tap, TAPS // 3 if floor else TAPS)
    for percentile, target in ((50, None), (95, 50)):
        measured, least = (milliseconds(times[floor], percentile) for floor in (False, True))
        yield Figure(f"One fight: tap to six screens, p{percentile}", measured, "ms", target, least)


def a_hundred_tables() -> list[Table]:
    tables = [Table.new(seed) for seed in range(100)]
    for number, table in enumerate(tables):
        table.play(until=2 + number % 20)  # so that they are not all rolling initiative
    return tables


async def long_fight(rig: Rig) -> AsyncIterator[Figure]:
    """Two fights take turns, so that both meet the same machine."""
    young, old = Table.new(0), Table.new(0)
    young.play(until=25)
    old.play(until=4975)
    taps: list[list[float]] = [[], []]
    undos: list[list[float]] = [[], []]
    async with rooms(rig, [young, old]) as pair:
        for _ in range(50):
            for room, tapped, undone in zip(pair, taps, undos, strict=True):
                tapped += await paced(room.tap, 1)
                undone += await paced(room.undo, 1)
                tapped += await paced(room.tap, 1)
    for name, (early, late) in (("Action", taps), ("Undo", undos)):
        medians = milliseconds(late, 50), milliseconds(early, 50)
        work = f"{name} 5,000 of a fight against the 50th (medians {medians[0]:.0f} and {medians[1]:.0f} ms)"
        yield Figure(work, medians[0] / medians[1], "×", 1.2)
