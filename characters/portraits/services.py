"""Portraits. Whatever comes in is drawn again as a small WebP, so nothing of the upload but its pixels is kept."""

import threading
import warnings
from hashlib import sha256
from typing import IO

from django.db import transaction
from PIL import Image

from campaigns.errors import Refused
from characters.models import Fighter, Portrait
from characters.portraits import images
from characters.services.locks import lock, save

MOST_MEGABYTES = 25
MOST_MEGAPIXELS = 50  # whole ones, as cameras count: 8160 × 6144 is 50
MOST_JPEG_MEGAPIXELS = 110  # unless it is progressive, a JPEG can be decoded at a fraction of its size
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")

_one_at_a_time = threading.Lock()  # the other formats are decoded whole, which may take hundreds of megabytes


def read(upload: IO[bytes], size: int, *, most_megapixels: int | None = None) -> Image.Image:
    if size > MOST_MEGABYTES * 1024 * 1024:
        raise Refused(f"That file is over {MOST_MEGABYTES} MB. Scale it down first.")
    most = most_megapixels or MOST_JPEG_MEGAPIXELS
    try:
        with _one_at_a_time, warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(upload, formats=FORMATS)
            if opened.format not in ("JPEG", "MPO") or opened.info.get("progressive"):
                most = min(most, MOST_MEGAPIXELS)
            if opened.width * opened.height // 1_000_000 > most:
                raise Image.DecompressionBombError
            return images.working_copy(opened)
    except Image.DecompressionBombError:
        raise Refused(f"That picture is over {most} megapixels. Scale it down first.") from None
    except Exception:  # each of Pillow's decoders has errors of its own for a damaged file
        raise Refused("That is not a picture that can be read. Use a JPEG, PNG, WebP, GIF or AVIF.") from None


def redrawn(upload: IO[bytes], size: int, *, most_megapixels: int | None = None) -> bytes:
    picture = read(upload, size, most_megapixels=most_megapixels)
    return images.portrait(picture, images.suggested_crop(picture))


def version_of(webp: bytes) -> str:
    return sha256(webp).hexdigest()[:12]


@transaction.atomic
def set_portrait(*, fighter: Fighter, webp: bytes | None) -> None:
    fighter = lock(fighter)
    if webp is None:
        Portrait.objects.filter(fighter=fighter).delete()
    else:
        Portrait.objects.update_or_create(fighter=fighter, defaults={"webp": webp})
    fighter.portrait_version = version_of(webp) if webp else ""
    save(fighter)
