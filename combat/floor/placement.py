"""Where the GM's picture lies under a hex map."""

from pydantic import BaseModel, ConfigDict, Field

from . import geometry

MOST_HEXES = 200
TALL = 4 * MOST_HEXES * geometry.WIDTH  # so that the width alone decides the scale


class Placement(BaseModel):
    """All in widths of a hex. With no `across`, the picture just covers the map."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    across: float | None = Field(None, ge=1, le=MOST_HEXES)  # how wide the picture is
    right: float = Field(0, ge=-MOST_HEXES, le=MOST_HEXES)  # how far its middle is from the map's
    down: float = Field(0, ge=-MOST_HEXES, le=MOST_HEXES)

    def box(self, map_size: tuple[int, int]) -> tuple[float, float, float, float]:
        """The left, top, width and height of a box that the picture is centred in, and fills from side to side."""
        map_width, map_height = map_size
        width, height = (self.across * geometry.WIDTH, TALL) if self.across else map_size
        left = (map_width - width) / 2 + self.right * geometry.WIDTH
        top = (map_height - height) / 2 + self.down * geometry.WIDTH
        return round(left, 1), round(top, 1), round(width, 1), height
