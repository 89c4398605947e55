"""The whole server: under a club's load, and from a cold start."""

import asyncio
import os
import subprocess
import time
from collections.abc import AsyncIterator
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from . import fights, paper
from .report import Figure, milliseconds
from .rig import ROOT, Rig


async def a_hundred_fights(rig: Rig) -> AsyncIterator[Figure]:
    tables = fights.a_hundred_tables()
    async with fights.rooms(rig, tables) as opened:
        times = await fights.at_a_steady_rate(opened, 30)
        memory = rig.megabytes()
        async with paper.printing_and_simulating(rig):
            shared = await fights.at_a_steady_rate(opened, 20)
        await asyncio.sleep(1)
        lost = sum(room.lost() for room in opened)
    async with fights.rooms(rig, tables, floor=True) as opened:
        floor = milliseconds(await fights.at_a_steady_rate(opened, 10))
    yield Figure(f"100 fights, {fights.RATE} taps a second: p95", milliseconds(times), "ms", 100, floor)
    yield Figure("… memory of the web process", memory, "MB", 300)
    yield Figure("… while PDFs print and the lab runs: p95", milliseconds(shared), "ms", 150)
    yield Figure("… updates lost", lost, "", 0)


async def starting(rig: Rig) -> AsyncIterator[Figure]:
    """On data of its own, so that PostgreSQL has to start too. The first start makes the data, and is left out."""
    rig.stop()
    names = ("DATABASE_URL", "THRASH_SECRET_KEY", "DJANGO_SETTINGS_MODULE")
    env = {name: value for name, value in os.environ.items() if name not in names}
    command = [str(ROOT / "run"), "--port", str(rig.port), "--data", str(rig.directory / "another")]
    times = []
    for _ in range(6):
        start = time.perf_counter()
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
            while server.poll() is None:
                try:
                    build_opener(ProxyHandler({})).open(rig.url, timeout=60).close()
                except URLError:
                    await asyncio.sleep(0.01)
                else:
                    times.append(time.perf_counter() - start)
                    break
            server.terminate()
    yield Figure("`./run` to the first page, median of 5", milliseconds(times[1:], 50) / 1000, "s", 3)
