"""The stage in a real Chromium whose CPU is slowed fourfold: frames, presses and bytes, on a TV and a phone."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.test import Client
from playwright.async_api import Browser, CDPSession, Page, async_playwright

from combat import engine
from thrash_site.accounts.models import User

from .chromium import ARGUMENTS, system_browser
from .duel import Duel
from .frames import CATEGORIES, Frame, frame_rate, frames_in
from .report import Figure, milliseconds
from .rig import Rig
from .tables import Table, new_campaign

SLOWED = 4
PRESSES = 20
FLOOR_SECONDS = 2
DEVICES: dict[str, dict[str, Any]] = {
    "TV": {"viewport": {"width": 1920, "height": 1080}},
    "phone": {
        "viewport": {"width": 360, "height": 740},
        "device_scale_factor": 2,
        "has_touch": True,
        "is_mobile": True,
    },
}
AT_REST = "#stage:not([data-playing])"
BUTTON = ".pad:visible button[name=choice]"


async def measure(rig: Rig) -> AsyncIterator[Figure]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=system_browser(), args=ARGUMENTS)
        for figures in (
            _weights(browser, rig),
            _presses(browser, rig),
            *(_frames(browser, rig, name) for name in DEVICES),
        ):
            async for figure in figures:
                yield figure
        await browser.close()


async def _open(browser: Browser, rig: Rig, device: str, user: User) -> tuple[Page, CDPSession]:
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    context = await browser.new_context(base_url=rig.url, reduced_motion="no-preference", **DEVICES[device])
    cookie = settings.SESSION_COOKIE_NAME
    await context.add_cookies([{"name": cookie, "value": client.cookies[cookie].value, "url": rig.url}])
    await context.add_init_script(path=Path(__file__).with_suffix(".js"))
    page = await context.new_page()
    return page, await context.new_cdp_session(page)


async def _visit(page: Page, address: str) -> None:
    await page.goto(address)
    await page.wait_for_selector(f"[data-live=live] {AT_REST} .stage-figure img", state="attached")
    await asyncio.sleep(1)  # for the art that follows


async def _updated(page: Page, step: Callable[[], object]) -> None:
    """Returns once the page has the step."""
    await page.evaluate("expectUpdate()")
    step()
    await page.evaluate("updated")


async def _weights(browser: Browser, rig: Rig) -> AsyncIterator[Figure]:
    """A player's page with a map, five fighters and a long log. Headers count, and the stream too."""
    table = Table.new(0)
    table.play(until=60)
    page, devtools = await _open(browser, rig, "phone", table.people[1])
    is_art: dict[str, bool] = {}
    sizes = Counter[str]()

    def note(sent: dict[str, Any]) -> None:
        address = sent["request"]["url"]
        is_art[sent["requestId"]] = sent["type"] == "Image" and not address.endswith(("favicon.svg", "icons.svg"))

    devtools.on("Network.requestWillBeSent", note)
    devtools.on("Network.dataReceived", lambda part: sizes.update({part["requestId"]: part["encodedDataLength"]}))
    devtools.on("Network.loadingFinished", lambda end: sizes.__setitem__(end["requestId"], end["encodedDataLength"]))
    await devtools.send("Network.enable")

    async def visit() -> tuple[float, float]:
        sizes.clear()
        await _visit(page, table.path("fight"))
        art = sum(size for request, size in sizes.items() if is_art.get(request))
        return (sizes.total() - art) / 1000, art / 1000

    (usable, art), (again, art_again) = await visit(), await visit()
    await page.context.close()
    yield Figure("A phone's fight page: all but the art", usable, "KB", 200)
    yield Figure("… the art that follows", art, "KB")
    yield Figure("… a second visit", again, "KB")
    yield Figure("… its art", art_again, "KB", 0)


async def _presses(browser: Browser, rig: Rig) -> AsyncIterator[Figure]:
    """A finger comes down on a move as soon as a new pad takes taps, while the stage is acting it out."""
    table = Table(1, *new_campaign(2))
    key, player = next(iter(table.players.items()))
    page, devtools = await _open(browser, rig, "phone", player)
    await _visit(page, table.path("fight"))
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    times: list[float] = []
    while len(times) < PRESSES:
        await _updated(page, lambda: table.play(until=table.fight.version + 1))
        if all(prompt.fighter != key for prompt in engine.prompts(table.fight.state)):
            continue
        button = page.locator(BUTTON).first
        await page.evaluate("padTakesTaps()")
        await button.scroll_into_view_if_needed()
        box = await button.bounding_box()
        assert box
        await button.evaluate("timePress")
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        await devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        times.append(await page.evaluate("pressed") / 1000)
        await devtools.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    await page.context.close()
    yield Figure("A tap shows as pressed: median", milliseconds(times, 50), "ms", 100)
    yield Figure("… p95", milliseconds(times), "ms", 100)


async def _traced(browser: Browser, page: Page, is_playing: str, action: Awaitable[None]) -> list[Frame]:
    await browser.start_tracing(page=page, categories=CATEGORIES)
    await page.evaluate(f"markFrames(() => {is_playing})")
    await action
    return frames_in(json.loads(await browser.stop_tracing())["traceEvents"])


async def _frames(browser: Browser, rig: Rig, device: str) -> AsyncIterator[Figure]:
    """The end of a duel, with nothing in the browser's cache but the first picture."""
    duel = Duel("night-market")  # the largest backdrop
    page, devtools = await _open(browser, rig, device, duel.player)
    await _visit(page, duel.screen if device == "TV" else duel.fight.get_absolute_url())
    box = await page.locator("#stage").bounding_box()

    async def play() -> None:
        while duel.fight.is_live:
            await _updated(page, duel.step)
            await page.evaluate("stageAtRest()")

    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    frames = await _traced(browser, page, "stage.hasAttribute('data-playing')", play())
    await page.goto("/floor/")
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    await page.evaluate("slideAnEmptyLayer", box)
    floor = await _traced(browser, page, "true", asyncio.sleep(FLOOR_SECONDS))
    await page.context.close()
    script = [frame.script for frame in frames]
    yield Figure(f"The stage on a {device}: frames a second", frame_rate(frames), "", floor=frame_rate(floor))
    yield Figure("… script in a frame: median", milliseconds(script, 50), "ms", 4)
    yield Figure("… of the frames that run any", milliseconds([each for each in script if each], 50), "ms")
    yield Figure("… p95 of all", milliseconds(script), "ms")
