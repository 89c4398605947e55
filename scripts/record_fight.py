"""Records the end of a seeded duel on the real big screen, as the README's animated picture.

    .venv/bin/python scripts/record_fight.py

The page's clocks are stopped, and moved on by one frame before each screenshot, so a slow machine does as well.
"""

import io
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import click
from PIL import Image
from playwright.sync_api import Page, Request, sync_playwright

from benchmarks.chromium import ARGUMENTS, system_browser
from benchmarks.rig import ROOT, rig

if TYPE_CHECKING:
    from benchmarks.duel import Duel

MOST_BYTES = 2_000_000
QUALITIES = (50, 40, 30, 20)  # tried in turn, until the picture fits
FRAME_MS = 60
OPENING_MS, THINKING_MS, CLOSING_MS = 480, 120, 2400
MUTED = "localStorage.setItem('fight-sound', 'off')"
COUNT_UPDATES = "window.updates = 0; addEventListener('live:update', () => (updates += 1))"
CUT = ("initiative", "end-turn")  # what follows these actions is played, and not filmed
# The fighters' endless bobbing stays still, as it would change most of every frame.
ADVANCE_ANIMATIONS = """(ms) => document.getAnimations()
    .filter((each) => each.effect.getTiming().iterations < Infinity).forEach((each) => (each.currentTime += ms))"""


class Camera:
    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.frames: list[Image.Image] = []
        self.loading: set[Request] = set()
        page.on("request", lambda request: self.loading.add(request) if request.resource_type == "image" else None)
        page.on("requestfinished", self.loading.discard)
        page.on("requestfailed", self.loading.discard)
        page.add_init_script(f"{MUTED}; {COUNT_UPDATES}")
        page.clock.install(time=0)
        page.goto(address)
        page.wait_for_selector("[data-live=live] #stage:not([data-playing]) .stage-figure img")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def shoot(self, ms: int) -> None:
        for _ in range(ms // FRAME_MS):
            while self.loading:
                self.page.wait_for_timeout(10)
            self.frames.append(Image.open(io.BytesIO(self.page.screenshot(caret="initial"))))
            self.skip(FRAME_MS)

    def skip(self, ms: int) -> None:
        self.page.evaluate(ADVANCE_ANIMATIONS, ms)
        self.page.clock.run_for(ms)

    def follow(self, duel: "Duel") -> None:
        self.shoot(OPENING_MS)
        while duel.fight.is_live:
            updates = self.page.evaluate("updates")
            go_on = self.skip if duel.step().do in CUT else self.shoot
            if ended := duel.fight.ended:  # the server's clock runs on, and would soon take the winner off the screen
                duel.campaign.encounters.update(ended=ended + timedelta(hours=1))
            while self.page.evaluate("updates") == updates:
                self.page.wait_for_timeout(10)
            while self.page.locator("#stage[data-playing]").count():
                go_on(FRAME_MS)
            go_on(THINKING_MS)
        self.shoot(CLOSING_MS)


def animated(frames: list[Image.Image]) -> bytes:
    """The encoder drops small changes, so a fade leaves a ghost until the next key frame. Those come often."""
    for quality in QUALITIES:
        picture = io.BytesIO()
        frames[0].save(picture, "WEBP", append_images=frames[1:], duration=FRAME_MS, quality=quality, kmin=7, kmax=12)
        if picture.tell() <= MOST_BYTES:
            return picture.getvalue()
    raise click.ClickException(f"{len(frames)} frames do not fit in {MOST_BYTES:,} bytes. Try a smaller --width.")


@click.command(help=__doc__)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=ROOT / "docs" / "duel.webp")
@click.option("--backdrop", default="temple", show_default=True)
@click.option("--width", type=click.IntRange(560, 1920), default=672, show_default=True)
def main(out: Path, backdrop: str, width: int) -> None:
    with rig() as server, sync_playwright() as playwright:
        from benchmarks.duel import Duel  # models load only once Django is set up

        duel = Duel(backdrop)
        browser = playwright.chromium.launch(executable_path=system_browser(), args=ARGUMENTS)
        page = browser.new_page(viewport={"width": width, "height": width * 9 // 16}, reduced_motion="no-preference")
        camera = Camera(page, server.url + duel.screen)
        camera.follow(duel)
        browser.close()
    size = out.write_bytes(animated(camera.frames))
    click.echo(f"{out}: {len(camera.frames) * FRAME_MS / 1000} s in {size:,} bytes.")


if __name__ == "__main__":
    main()
