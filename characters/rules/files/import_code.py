"""The last line of a post: the whole fighter file, packed into characters that no forum's markup touches.

It is "THRASH1:", then base64, then a full stop. The base64 is of zlib's compression of a checksum of the post above it
(CRC-32, four bytes) followed by the file.
"""

import base64
import re
import zlib
from dataclasses import dataclass

from .text import MOST_BYTES, Unreadable

CAPTION = "Import code, with purchases and homebrew. Keep it with the sheet:"

_START = "THRASH1:"
# Forums wrap long lines, and a quoted reply begins each with ">".
_CODE = re.compile(
    rf"{_START}(?P<packed>[A-Za-z0-9+/=]*(?:[\s>]+[A-Za-z0-9+/=]{{20,}})*"
    r"(?:[\s>]+[A-Za-z0-9+/=]+\.)?)\.?"
)
_LEAD_IN = re.compile(rf"[\s>`]*(?:{re.escape(CAPTION)} ?)?(?:\[code\]|(?:<[^<>]*>)*)", re.I)
_LONGEST_LEAD_IN = 200
_FRAME = re.compile(rf"{re.escape(CAPTION)}|```|\[/?code\]|^Code: Select all$", re.I | re.M)


@dataclass(frozen=True, slots=True)
class CodedPost:
    visible: str  # the post without its code; its lines keep their numbers
    file: bytes | None  # None if the code is damaged
    is_untouched: bool = False


def import_code(visible: str, file: str) -> str:
    return f"{_START}{base64.b64encode(zlib.compress(_checksum(visible) + file.encode(), 9)).decode()}."


def split_post(text: str) -> CodedPost | None:
    """None if the text has no import code. One in a player's own words is after a quotation mark, and is none."""
    codes = [code for code in _CODE.finditer(text) if _opens_its_line(text, code.start())]
    if not codes:
        return None
    if len(codes) > 1:
        raise Unreadable("This has the import codes of several posts. Paste one fighter's sheet at a time.")
    code = codes[0]
    caption = text.rfind(CAPTION, 0, code.start())
    start = code.start() if caption < 0 else caption
    ending = text[start : code.start()] + "\n" * code[0].count("\n") + text[code.end() :]
    visible = text[:start] + _FRAME.sub("", ending)
    if (data := _unpacked(code["packed"])) is None:
        return CodedPost(visible, None)
    return CodedPost(visible, data[4:], is_untouched=data[:4] == _checksum(visible))


def _opens_its_line(text: str, at: int) -> bool:
    _, line_end, before = text[max(0, at - _LONGEST_LEAD_IN) : at].rpartition("\n")
    return bool((line_end or at <= _LONGEST_LEAD_IN) and _LEAD_IN.fullmatch(before))


def _checksum(visible: str) -> bytes:
    return zlib.crc32(" ".join(visible.split()).encode()).to_bytes(4)


def _unpacked(packed: str) -> bytes | None:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b64decode(packed), MOST_BYTES)
    except (ValueError, zlib.error):
        return None
    return data if inflater.eof else None
