"""What a fight is drawn in front of. Each backdrop is three SVG layers in static/combat/backdrops/ID/.

A layer is 2400 by 900, and a TV shows the middle 1600. The floor begins at 640, and fighters stand at 780.
"""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.templatetags.static import static

DEPTHS = {"far": 0.2, "middle": 0.6, "near": 1.0}


class Layer(NamedTuple):
    url: str
    depth: float  # the share of the camera's movement that it follows


@dataclass(frozen=True)
class Backdrop:
    id: str  # stored with fights, so it never changes
    name: str

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        """From the back to the front."""
        return tuple(Layer(_url(f"combat/backdrops/{self.id}/{name}.svg"), depth) for name, depth in DEPTHS.items())


def _url(path: str) -> str:
    """It names the file's version, so a browser keeps the file for good."""
    digest = hashlib.sha256((settings.ASSET_DIR / "static" / path).read_bytes()).hexdigest()
    return f"{static(path)}?v={digest[:8]}"


BACKDROPS = {
    each.id: each
    for each in (
        Backdrop("rooftop", "Neon Rooftop"),
        Backdrop("night-market", "Night Market"),
        Backdrop("dojo", "Mountain Dojo"),
        Backdrop("docks", "Pier Thirteen"),
        Backdrop("ring", "Title Ring"),
        Backdrop("alley", "Back Alley"),
        Backdrop("temple", "Sunset Temple"),
        Backdrop("bamboo", "Bamboo Falls"),
        Backdrop("foundry", "The Foundry"),
    )
}


def backdrop_for(fight_id: UUID, *, chosen: str, stage: str) -> Backdrop:
    """The GM's choice, or else the stage's own, or else one that the fight's id picks."""
    return BACKDROPS.get(chosen) or BACKDROPS.get(stage) or [*BACKDROPS.values()][fight_id.int % len(BACKDROPS)]
