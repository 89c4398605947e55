"""From a file to the bytes that are stored."""

import io
import re
import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from typing import IO
from uuid import UUID, uuid5

from PIL import Image

from campaigns.models import Picture

from .reading import read

SIDE = 2048
THUMBNAIL_SIDE = 480
MOST_BYTES = 2**20
FEW_COLOURS = 128
PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")
EXTENSION = re.compile(r"\.(jpe?g|jfif|png|webp|gif|avif)$", re.IGNORECASE)
NOT_IN_A_NAME = "[]|#^"  # they mean something inside ![[…]]


@dataclass(frozen=True, slots=True)
class Trim:
    """How much is cut from each edge, in percent."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    def box(self, picture: Image.Image) -> tuple[int, int, int, int]:
        width, height = picture.size
        left, top = int(width * self.left / 100), int(height * self.top / 100)
        right, bottom = round(width * (1 - self.right / 100)), round(height * (1 - self.bottom / 100))
        return left, top, max(right, left + 1), max(bottom, top + 1)


@dataclass(frozen=True, slots=True)
class NewPicture:
    name: str
    width: int
    height: int
    webp: bytes
    thumbnail: bytes

    def id_in(self, campaign_id: UUID) -> UUID:
        """The same pixels under the same name are one picture."""
        return uuid5(campaign_id, f"{sha256(self.webp).hexdigest()} {self.name}")


def picture_name(file_name: str) -> str:
    """What a file is called as a picture: “art/Old dojo.png” is “Old dojo”."""
    name = unicodedata.normalize("NFC", file_name).replace("\\", "/").rpartition("/")[2].strip()
    letters = (" " if each in NOT_IN_A_NAME or unicodedata.category(each) in ("Cc", "Cs") else each for each in name)
    return " ".join(EXTENSION.sub("", "".join(letters)).split())[: Picture.NAME_LENGTH].strip() or "Picture"


def prepare(
    file: IO[bytes], size: int, *, name: str, trim: Trim | None = None, most_megapixels: int | None = None
) -> NewPicture:
    """A WebP that is already as it would be stored is kept, so a picture loses nothing by an export and an import."""
    picture = read(file, size, most_megapixels=most_megapixels, side=2 * SIDE)
    if trim and trim != Trim():
        picture, webp = _within_limits(picture.crop(trim.box(picture)))
    elif not (webp := _as_it_is(file)):
        picture, webp = _within_limits(picture)
    width, height = picture.size
    picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return NewPicture(picture_name(name), width, height, webp, _as_webp(picture))


def has_few_colours(picture: Image.Image) -> bool:
    return picture.getcolors(FEW_COLOURS) is not None


def _as_it_is(file: IO[bytes]) -> bytes:
    """The file, if it is a WebP within the limits that holds nothing but one picture's pixels."""
    file.seek(0)
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES or data[8:12] != b"WEBP":
        return b""
    at, chunks = 12, set()
    while (chunk := data[at : at + 4]) in PIXEL_CHUNKS and chunk not in chunks:
        chunks.add(chunk)
        length = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
    return data if at == len(data) and max(Image.open(io.BytesIO(data)).size) <= SIDE else b""


def _within_limits(picture: Image.Image) -> tuple[Image.Image, bytes]:
    side = min(SIDE, max(picture.size))
    while True:
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
        if len(webp := _as_webp(picture)) <= MOST_BYTES:
            return picture, webp
        side = int(side * 0.9 * (MOST_BYTES / len(webp)) ** 0.5)


def _as_webp(picture: Image.Image) -> bytes:
    """Line art and pixel art keep their hard edges. A grey photograph has few colours too, but it is large."""
    output = io.BytesIO()
    picture.save(output, "WEBP", quality=82, lossless=has_few_colours(picture) and max(picture.size) < SIDE // 2)
    return output.getvalue()
