"""From a decoded picture to a square portrait."""

import io
from dataclasses import dataclass
from math import ceil

from PIL import Image, ImageChops

from campaigns.pictures.encoding import has_few_colours

SIDE = 480
SMALLEST_CROP = 0.2
SPRITE_SIDE = 64
SAME_COLOUR = 24  # of 255: how far a plain background may vary


@dataclass(frozen=True, slots=True)
class Crop:
    """A square: its side as a share of the picture's shorter one, and how far across and down it is, from 0 to 1."""

    size: float
    across: float
    down: float

    def box(self, picture: Image.Image) -> tuple[int, int, int, int]:
        side = max(1, round(min(picture.size) * self.size))
        left, top = round((picture.width - side) * self.across), round((picture.height - side) * self.down)
        return left, top, left + side, top + side


def suggested_crop(picture: Image.Image) -> Crop:
    """The largest square, on the figure if one stands out, and from the head down if not all of it fits."""
    side = min(picture.size)
    spare_width, spare_height = picture.width - side, picture.height - side
    if figure := _figure(picture):
        left, top, right, bottom = figure
        x, y = (left + right - side) / 2, min((top + bottom - side) / 2, top - side / 25)
    else:
        x, y = spare_width / 2, min(spare_height / 4, side / 12)
    return Crop(1, _share(x, spare_width), _share(y, spare_height))


def _share(offset: float, spare: int) -> float:
    return min(1, max(0, offset / spare)) if spare else 0.5


def _figure(picture: Image.Image) -> tuple[int, int, int, int] | None:
    """The box around whatever is not a transparent or plain background. None if there is no such background."""
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "magenta"), picture).convert("RGB")
    background = flat.crop((0, 0, 1, 1)).resize(flat.size, Image.Resampling.NEAREST)
    box = ImageChops.difference(flat, background).point(lambda level: 255 * (level > SAME_COLOUR)).getbbox()
    return None if box == (0, 0, *picture.size) else box


def portrait(picture: Image.Image, crop: Crop) -> bytes:
    return _as_webp(picture.crop(crop.box(picture)), (SIDE, SIDE), sprite=_is_sprite(picture))


def preview(picture: Image.Image) -> bytes:
    """All of the picture, for choosing a crop on."""
    scale = SIDE / max(picture.size)
    return _as_webp(picture, (ceil(picture.width * scale), ceil(picture.height * scale)), sprite=_is_sprite(picture))


def _is_sprite(picture: Image.Image) -> bool:
    return max(picture.size) <= SPRITE_SIDE or (min(picture.size) <= SIDE // 2 and has_few_colours(picture))


def _as_webp(picture: Image.Image, size: tuple[int, int], *, sprite: bool) -> bytes:
    """Pixel art keeps its hard edges."""
    picture = picture.resize(size, Image.Resampling.NEAREST if sprite else Image.Resampling.LANCZOS)
    output = io.BytesIO()
    picture.save(output, "WEBP", quality=84, lossless=sprite or has_few_colours(picture))
    return output.getvalue()
