"""Decoding a picture from anywhere, within limits. Portraits are read here too."""

import io
import threading
import warnings
from contextlib import suppress
from math import ceil
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps

from campaigns.errors import Refused

MOST_MEGABYTES = 25
MOST_MEGAPIXELS = 50  # whole ones, as cameras count: 8160 × 6144 is 50
MOST_JPEG_MEGAPIXELS = 110  # unless it is progressive, a JPEG can be decoded at a fraction of its size
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
WORKING_SIDE = 2400
STRIP = 64  # rows of the working picture that are made at a time

TOO_LARGE = f"That file is over {MOST_MEGABYTES} MB. Scale it down first."
USE_ANOTHER = "Use a JPEG, PNG, WebP, GIF or AVIF."
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")

_one_at_a_time = threading.Lock()  # all but a JPEG are decoded whole, which may take hundreds of megabytes


def read(upload: IO[bytes], size: int, *, most_megapixels: int | None = None, side: int = WORKING_SIDE) -> Image.Image:
    """Upright, in RGBA, and divided by the least whole number that brings its longer side within `side`."""
    if size > MOST_MEGABYTES * 1024 * 1024:
        raise Refused(TOO_LARGE)
    most = most_megapixels or MOST_JPEG_MEGAPIXELS
    try:
        with _one_at_a_time, warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            ImageFile.LOAD_TRUNCATED_IMAGES = False  # importing WeasyPrint turns it on for the whole process
            opened = Image.open(upload, formats=FORMATS)
            if opened.format not in ("JPEG", "MPO") or opened.info.get("progressive"):
                most = min(most, MOST_MEGAPIXELS)
            if opened.width * opened.height // 1_000_000 > most:
                raise Image.DecompressionBombError
            return _working_copy(opened, side)
    except Image.DecompressionBombError:
        raise Refused(f"That picture is over {most} megapixels. Scale it down first.") from None
    except Exception:  # each of Pillow's decoders has errors of its own for a damaged file
        raise Refused(_why_unreadable(upload)) from None


def _why_unreadable(upload: IO[bytes]) -> str:
    upload.seek(0)
    if upload.read(12)[4:] in HEIC_BRANDS:
        return "That is a HEIC photo, as iPhones take, which cannot be read here. Share or export it as a JPEG first."
    return f"That is not a picture that can be read. {USE_ANOTHER}"


def _working_copy(opened: Image.Image, side: int) -> Image.Image:
    """A JPEG is decoded small, and nothing larger than the result is ever copied."""
    factor = ceil(max(opened.size) / side)
    opened.draft("RGB", (max(1, opened.width // factor), max(1, opened.height // factor)))
    factor = ceil(max(opened.size) / side)
    picture = Image.new("RGBA", (ceil(opened.width / factor), ceil(opened.height / factor)))
    for top in range(0, picture.height, STRIP):
        strip = opened.crop((0, top * factor, opened.width, min(opened.height, (top + STRIP) * factor)))
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip and not scale
            strip = strip.point(lambda level: level / 257)
        picture.paste(strip.convert("RGBA").reduce(factor), (0, top))
    if profile := opened.info.get("icc_profile"):  # phones use a wide one, without which their colours look dull
        with suppress(ImageCms.PyCMSError):  # it is damaged, or is for grey or CMYK, which are converted already
            ImageCms.profileToProfile(picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    picture.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(picture, in_place=True)
    return picture
