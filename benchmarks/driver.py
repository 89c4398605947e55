"""Drives one checkout's server for `compare`. It reads a method's name and arguments, and answers, a JSON line each.

It is run by its path, with the checkout to be measured first on `sys.path`. So `benchmarks` below is that checkout's
own, which knows how to make its data, and only what has been there since 0.1.0 may be used.
"""

import asyncio
import json
import runpy
import sys
from contextlib import AsyncExitStack, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

from django.db import connection

from benchmarks.rig import Rig, rig

PAUSE = 0.03  # seconds before a tap, in which the server measured before this one finishes its work


class Driver:
    """The methods import what they use, because models load only once Django is set up."""

    def __init__(self, running: Rig, stack: AsyncExitStack) -> None:
        self.rig, self.stack = running, stack

    async def open_fight(self) -> None:
        from benchmarks.fights import rooms
        from benchmarks.tables import Table

        table = Table.new(0)
        (self.fight,) = await self.stack.enter_async_context(rooms(self.rig, [table]))
        (self.floor,) = await self.stack.enter_async_context(rooms(self.rig, [table], floor=True))

    async def tap(self, floor: bool) -> float:
        await asyncio.sleep(PAUSE)
        return await (self.floor if floor else self.fight).tap()

    async def open_pages(self, sessions: int, clicks: int) -> list[str]:
        from benchmarks.history import History
        from benchmarks.pages import Page, crawl
        from benchmarks.screens import Screen

        history = History.of(sessions)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
        player = history.cast[0].owner
        assert player
        found = {f"{name} as a player": page for name, page in crawl(history, player, depth=min(clicks, 1)).items()}
        found |= crawl(history, history.gm.user, depth=clicks)
        self.pages = found | {"floor": Page("/floor/", history.gm.user, 0)}
        users = {page.user for page in self.pages.values()}
        self.screens = {user: await self.stack.enter_async_context(Screen(self.rig.url, user)) for user in users}
        return list(found)

    async def visit(self, name: str) -> float:
        from benchmarks.pages import timed

        return await timed(self.screens[self.pages[name].user], self.pages[name].address)

    async def figures(self, part: str) -> list[dict[str, Any]]:
        """A whole part, as `speed` runs it."""
        from benchmarks import fights, pages, paper, server

        parts = {"busy": server.a_hundred_fights, "long": fights.long_fight, "weight": pages.weight}
        parts["pdf"] = paper.sheets
        if part == "taps":  # from beside this file, so that every checkout is counted in the same way
            parts[part] = runpy.run_path(str(Path(__file__).with_name("taps.py")))["duels"]
        return [asdict(figure) async for figure in parts[part](self.rig)]

    async def close_screens(self) -> None:
        await self.stack.aclose()


async def answer_requests(running: Rig, answers: TextIO) -> None:
    async with AsyncExitStack() as stack:
        driver = Driver(running, stack)
        while line := await asyncio.to_thread(sys.stdin.readline):
            method, *arguments = json.loads(line)
            print(json.dumps(await getattr(driver, method)(*arguments)), file=answers, flush=True)


if __name__ == "__main__":
    stdout = sys.stdout
    with redirect_stdout(sys.stderr), rig() as started:
        asyncio.run(answer_requests(started, stdout))
