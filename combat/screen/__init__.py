"""What one member's fight page shows. This arranges what the engine says, and decides no rule.

The page is a few regions, each drawn by `fight/<name>.jinja` from the same `Picture`, and a log that is appended to.
A new region is a template, a line in `REGIONS` and a place in fight.html.
"""

from combat.drawn import part

from .picture import Picture

REGIONS = ("round", "fighters", "moment", "pads")
GM_REGIONS = ("console",)


def regions(picture: Picture) -> dict[str, str]:
    names = (*REGIONS, *GM_REGIONS) if picture.console else REGIONS
    return {name: part(f"fight/{name}", fight=picture) for name in names} | {"floor": picture.floor.html}


__all__ = ["Picture", "regions"]
