"""A campaign's pictures as a PDF takes them, within what its worker can hold."""

import io
from base64 import b64encode
from collections.abc import Iterable
from uuid import UUID

from PIL import Image

from campaigns.models import Picture, PictureFile
from thrash_site.pdf.worker import TOO_LONG_MESSAGE, DocumentTooLong

MOST_LARGE = 40  # a book with more has them all small
MOST_PICTURES = 500
MOST_CHARACTERS = 48 * 2**20  # of their addresses. Each use of a picture repeats its bytes.
SIDE = 1200


class Illustrations:
    """Give it all that a document may show, and they are read in one query."""

    def __init__(self, pictures: Iterable[Picture]) -> None:
        ids = {each.pk for each in pictures}
        if len(ids) > MOST_PICTURES:
            raise DocumentTooLong(TOO_LONG_MESSAGE)
        column = "webp" if len(ids) <= MOST_LARGE else "thumbnail"
        self._files = dict(PictureFile.objects.filter(picture__in=ids).values_list("picture", column))
        self._addresses: dict[UUID, str] = {}
        self._characters = 0

    def address(self, picture: Picture) -> str:
        """Empty for one that was deleted this instant."""
        if data := self._files.pop(picture.pk, None):
            self._addresses[picture.pk] = f"data:image/jpeg;base64,{b64encode(_as_jpeg(data)).decode()}"
        address = self._addresses.get(picture.pk, "")
        self._characters += len(address)
        if self._characters > MOST_CHARACTERS:
            raise DocumentTooLong(TOO_LONG_MESSAGE)
        return address


def _as_jpeg(webp: bytes) -> bytes:
    """On white. A PDF holds a JPEG as it is, and anything else without loss, at many times the size."""
    picture = Image.open(io.BytesIO(webp)).convert("RGBA")
    picture.thumbnail((SIDE, SIDE))
    page, output = Image.new("RGB", picture.size, "white"), io.BytesIO()
    page.paste(picture, mask=picture)
    page.save(output, "JPEG", quality=85)
    return output.getvalue()
