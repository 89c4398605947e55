"""What one member's fight page shows. This arranges what the engine says, and decides no rule.

The page is a few regions, each drawn by `fight/<name>.html` from the same `Picture`, and a log that is appended to.
A new region is a template, a line in `REGIONS` and a place in fight.html.
"""

from django.template.loader import render_to_string

from .picture import Picture

REGIONS = ("fighters", "moment", "pads")
GM_REGIONS = ("console",)


def regions(picture: Picture) -> dict[str, str]:
    names = (*REGIONS, *GM_REGIONS) if picture.console else REGIONS
    drawn = {name: render_to_string(f"combat/fight/{name}.html", {"fight": picture}) for name in names}
    floor = render_to_string("combat/floor/map.html", {"floor": picture.floor})
    return {"round": picture.round_bar, **drawn, "floor": floor}


__all__ = ["Picture", "regions"]
