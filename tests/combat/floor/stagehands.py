"""Fights on a stage, and pointing at its hexes."""

from uuid import uuid4

from combat import services
from combat.floor import geometry
from combat.services import FighterPick
from combat.services.floor import FloorChange, arrange
from tests.combat.pages import HTMX, url

ON_SCREEN = """(map, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
    return [point.x, point.y];
}"""
PAN_TO = """(pane, [x, y]) => {
    const box = pane.getBoundingClientRect();
    pane.scrollBy(x - box.x - box.width / 2, y - box.y - box.height / 2);
}"""


def planned(*fighters, stage="dojo", npcs=()):
    """A fighter who is not a `FighterPick` gets a side of their own."""
    picks = [
        each if isinstance(each, FighterPick) else FighterPick(each, side) for side, each in enumerate(fighters, 1)
    ]
    return services.prepare(campaign=picks[0].fighter.campaign, picks=picks, npcs=npcs, stage=stage)


def begin(plan):
    return services.begin(encounter=plan, by=None, seed="a fixed seed")


def change(fight, tool, what="", at=None):
    arrange(encounter=fight, change=FloorChange(tool, what, at), by=None)
    fight.refresh_from_db()


def use_tool(client, fight, tool, **fields):
    response = client.post(url("change_floor", fight), {"once": uuid4(), "tool": tool, **fields}, headers=HTMX)
    fight.refresh_from_db()
    return response


def places(fight):
    fight.refresh_from_db()
    return {key: fighter.at for key, fighter in fight.state.fighters.items()}


def touch(page, at):
    """Pans to a hex and taps it, or clicks it on a laptop."""

    def where():
        return page.locator(".floor-map").evaluate(ON_SCREEN, geometry.middle(at))

    page.locator("#floor-window").scroll_into_view_if_needed()
    page.locator("#floor-window").evaluate(PAN_TO, where())
    (page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click)(*where())


def token(page, key):
    return page.locator(f"#token-{key}")
