"""What a fight is drawn in front of. Each backdrop is three SVG layers in static/combat/backdrops/ID/.

A layer is 2400 by 900, and a TV shows the middle 1600. The floor begins at 640, and fighters stand at 780.
"""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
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


_NAMES = tomllib.loads(files("combat").joinpath("backdrops.toml").read_text(encoding="utf-8"))
BACKDROPS = {id: Backdrop(id, name) for id, name in _NAMES.items()}


def backdrop_for(fight_id: UUID, *, chosen: str, stage: str) -> Backdrop:
    """The GM's choice, or else the stage's own, or else one that the fight's id picks."""
    return BACKDROPS.get(chosen) or BACKDROPS.get(stage) or [*BACKDROPS.values()][fight_id.int % len(BACKDROPS)]
