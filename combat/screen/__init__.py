"""What one member's fight page shows. This arranges what the engine says, and decides no rule.

The page is a few regions, each drawn by `fight/<name>.jinja` from the same `FightPage`, and a log that is appended to.
A new region is a template, a line in `REGIONS` and a place in fight.html.
"""

from combat.screen.rendering import render_region

from .page import FightPage

REGIONS = ("round", "fighters", "moment", "pads")
GM_REGIONS = ("console",)


def regions(picture: FightPage) -> dict[str, str]:
    names = (*REGIONS, *GM_REGIONS) if picture.console else REGIONS
    return {name: render_region(f"fight/{name}", fight=picture) for name in names} | {"floor": picture.floor.html}


__all__ = ["FightPage", "regions"]
