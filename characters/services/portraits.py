"""Portraits. Whatever comes in is drawn again as a small WebP, so nothing of the upload but its pixels is kept."""

import io
import warnings
from hashlib import sha256
from typing import IO

from django.db import transaction
from PIL import Image, ImageOps

from campaigns.errors import Refused
from characters.models import Fighter, Portrait

from .locks import lock, save

MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 50
SIDE = 480
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def redrawn(upload: IO[bytes], size: int, *, most_megapixels: int = MOST_MEGAPIXELS) -> bytes:
    too_many_pixels = Refused(f"That picture is over {most_megapixels} megapixels. Scale it down first.")
    if size > MOST_MEGABYTES * 1024 * 1024:
        raise Refused(f"That file is over {MOST_MEGABYTES} MB. Scale it down first.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(upload, formats=FORMATS)
        if picture.width * picture.height > most_megapixels * 1_000_000:
            raise too_many_pixels
        picture.draft("RGB", (SIDE, SIDE))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
        square = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.25))  # faces are near the top
    except (Refused, Image.DecompressionBombError):
        raise too_many_pixels from None
    except Exception:  # each of Pillow's decoders has errors of its own for a damaged file
        raise Refused("That is not a picture that can be read. Use a JPEG, PNG, WebP, GIF or AVIF.") from None
    square.info.clear()
    output = io.BytesIO()
    square.save(output, "WEBP", quality=84)
    return output.getvalue()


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
