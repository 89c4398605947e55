"""PDFs, and the other heavy work that a fight may have to share the machine with."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from uuid import uuid4

from django.urls import reverse

from characters.models import Fighter
from characters.services import ledger
from combat.engine.bots import Bot
from combat.models import LabRun
from thrash_site.pdf.render import render_pdf

from .pages import timed
from .report import Figure, milliseconds
from .rig import Rig
from .screens import Screen
from .tables import new_campaign


def sheet_of(fighter: Fighter) -> str:
    return reverse("characters:pdf", args=[fighter.campaign_id, fighter.pk, "a4"])


def bare_page() -> float:
    start = time.perf_counter()
    render_pdf("<!doctype html><html lang='en'><title>Floor</title><p>Floor")
    return time.perf_counter() - start


async def sheets(rig: Rig) -> AsyncIterator[Figure]:
    _, gm, (first, *cast) = new_campaign(12)
    async with Screen(rig.url, gm) as screen:
        await screen.get(sheet_of(first))
        new = [await timed(screen, sheet_of(fighter)) for fighter in cast]
        unchanged = [await timed(screen, sheet_of(fighter)) for fighter in cast * 3]
    floor = milliseconds([bare_page() for _ in range(7)], 50)
    yield Figure("A new fighter's PDF, median of the quick starts", milliseconds(new, 50), "ms", 1500, floor)
    yield Figure("… unchanged since last time", milliseconds(unchanged, 50), "ms", 30)


@asynccontextmanager
async def printing_and_simulating(rig: Rig) -> AsyncIterator[None]:
    """One new sheet after another, and a match-up grid in the lab, for as long as the block lasts."""
    campaign, gm, cast = new_campaign(8)

    async def print_on(screen: Screen) -> None:
        for number in count():
            fighter = cast[number % len(cast)]
            ledger.adjust(fighter=fighter, destiny=1, reason="So that the sheet is new", by=gm, key=uuid4())
            await screen.get(sheet_of(fighter))

    async with Screen(rig.url, gm) as screen, asyncio.TaskGroup() as group:
        grid = {"grid-cast": [str(each.pk) for each in cast], "grid-strength": Bot().strength, "grid-fights": 400}
        await screen.post(reverse("combat:lab_grid", args=[campaign.pk]), grid)
        printing = group.create_task(print_on(screen))
        yield
        printing.cancel()
        run = LabRun.objects.get(campaign=campaign)
        if run.status != LabRun.Status.RUNNING:
            raise RuntimeError(f"The lab's run should have lasted throughout, but it is {run.status}.")
        await screen.post(reverse("combat:lab_cancel", args=[campaign.pk, run.pk]))
