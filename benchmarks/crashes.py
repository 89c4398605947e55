"""kill -9 in the middle of play. Every tap that was acknowledged must be in the log, once."""

import asyncio
import os
import random
import signal
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from uuid import UUID

import aiohttp
from django.db import DatabaseError, InterfaceError, connection

from combat import engine
from thrash_site.hub.audit import audit

from .rig import TIMEOUT, Rig
from .screens import Screen
from .tables import Table, Tap

TABLES = 4
TapId = tuple[UUID, str, int | None]  # the fight, the fighter and the question that they answered


@dataclass
class Outcome:
    acknowledged: list[TapId] = field(default_factory=list)
    sent_again: int = 0
    faults: list[str] = field(default_factory=list)


async def kill_server(rig: Rig) -> None:
    rig.stop(signal.SIGKILL)
    await asyncio.to_thread(rig.start)


async def kill_database(rig: Rig) -> None:
    """Every process of it. The server has to start it again by itself."""
    postmaster = (rig.postgres.cluster / "postmaster.pid").read_text().split()[0]
    listing = await asyncio.create_subprocess_exec("pgrep", "-P", postmaster, stdout=asyncio.subprocess.PIPE)
    for pid in [postmaster.encode(), *(await listing.communicate())[0].split()]:
        with suppress(ProcessLookupError):
            os.kill(int(pid), signal.SIGKILL)


def _once_the_database_is_back(read: Callable[[], Tap]) -> Tap:
    for _ in range(TIMEOUT // 5):
        try:
            return read()
        except (DatabaseError, InterfaceError):
            continue
        finally:
            connection.close()
    raise TimeoutError("The database did not come back.")


async def _play(table: Table, screens: dict[int, Screen], outcome: Outcome, stop: asyncio.Event) -> None:
    def decide() -> Tap:
        table.patch_up()
        return table.next_tap()

    while not stop.is_set():
        tap = await asyncio.to_thread(_once_the_database_is_back, decide)
        async with asyncio.timeout(TIMEOUT):
            while (status := await _send(screens[tap.user.pk], tap)) in (None, 503):
                outcome.sent_again += 1  # as a player would, not knowing whether it counted
                await asyncio.sleep(0.25)
        if status == 204:
            outcome.acknowledged.append((table.fight.pk, tap.action.by, tap.action.prompt))
        else:
            outcome.faults.append(f"A tap was answered with {status}: {tap.fields}")
            stop.set()


async def _send(screen: Screen, tap: Tap) -> int | None:
    with suppress(aiohttp.ClientError):
        return await screen.post(tap.path, tap.fields)
    return None


async def trial(rig: Rig, kills: int) -> Outcome:
    """So many kills of the server, and as many of PostgreSQL, each at a random moment."""
    tables, outcome, stop = [Table.new(seed) for seed in range(TABLES)], Outcome(), asyncio.Event()
    chance = random.Random(kills)

    async def play_goes_on() -> None:
        enough = len(outcome.acknowledged) + 2 * TABLES
        while len(outcome.acknowledged) < enough and not stop.is_set():
            await asyncio.sleep(0.01)

    async with AsyncExitStack() as stack, asyncio.TaskGroup() as players:
        for table in tables:
            screens = {user.pk: await stack.enter_async_context(Screen(rig.url, user)) for user in table.people}
            players.create_task(_play(table, screens, outcome, stop))
        connection.close()
        for kill in [kill_server, kill_database] * kills:
            await play_goes_on()
            await asyncio.sleep(chance.uniform(0, 0.1))
            await kill(rig)
        await play_goes_on()
        stop.set()

    logged = Counter(
        (table.fight.pk, action.by, action.prompt)
        for table in tables
        for step in table.fight.steps.defer("stored_state")
        if isinstance(action := step.action, engine.Action)
    )
    miscounted = [tap_id for tap_id in outcome.acknowledged if logged[tap_id] != 1]
    outcome.faults += [f"{tap_id} is in the log {logged[tap_id]} times." for tap_id in miscounted]
    outcome.faults += [f"{tap_id} was never acknowledged." for tap_id in logged.keys() - set(outcome.acknowledged)]
    outcome.faults += audit().faults
    if "Traceback" in (log := rig.log.read_text()):
        outcome.faults.append(log[log.index("Traceback") :][:8000])
    return outcome
