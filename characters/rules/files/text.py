"""From the bytes that people save to text and JSON."""

import json
import re
import unicodedata
from pathlib import Path
from typing import Any, NoReturn

import chardet

MOST_BYTES = 1024 * 1024
DEEPEST = 32

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_OPENING_FENCE = re.compile(r"\s*(?:(?P<fence>```|~~~)[`~]* ?\w*|\[code[^\]]*\])", re.I)
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]', re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})|(?P<half>u(?i:d[89a-f][0-9a-f]{2}))|.)")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2})?")
_LONGEST_NUMBER = 40
_SYNTAX = {
    "Expecting value": "a value should be here",
    "Expecting ',' delimiter": "a comma or a closing bracket is missing",
    "Expecting ':' delimiter": "a colon is missing",
    "Expecting property name": "a field's name in double quotes should be here",
    "Unterminated string": "this quotation mark is never closed",
    "Invalid control character": "a closing quotation mark is missing, or a line break is not written as \\n",
    "Invalid \\": "a backslash must be written twice",
    "Extra data": "there is more after the final bracket",
}


class Unreadable(ValueError):
    """The input cannot be read. The message gives the place and the cause."""


def read_file(path: Path) -> bytes:
    """A file's bytes. A huge one is refused without being read to its end."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Unreadable(f"The file cannot be opened: {getattr(error, 'strerror', None) or error}.") from None
    _check_size(data)
    return data


def _check_size(data: bytes | str) -> None:
    if len(data) > MOST_BYTES:
        raise Unreadable("This is over 1 MB, which is the most that can be read.")


def decode(data: bytes | str) -> str:
    """Text with plain line ends, from whichever encoding an editor chose."""
    _check_size(data)
    text = _text_of(data) if isinstance(data, bytes) else data.encode(errors="replace").decode()
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise Unreadable(f"{_place(text, text.index(chr(0)))}: there is a NUL byte, so this is not plain text.")
    if not text.strip():
        raise Unreadable("There is nothing to read: it is empty.")
    return re.sub(r"\r\r?\n|\r", "\n", text)


def _text_of(data: bytes) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Unreadable(f"This is {what}, not text. Copy the text out of it, and use that.")
    before_padding = len(data.rstrip(b"\0")) or 1
    # Not charset-normalizer, which takes some valid UTF-8 (with a "€" or a "−") for Windows-1252.
    found = chardet.detect(data, max_bytes=before_padding, include_encodings=_ENCODINGS, compat_names=False)
    # Windows-1252 reads nearly any bytes. Those that hold letters in UTF-8 too are damaged UTF-8, and are refused.
    is_damaged = found["encoding"] == "cp1252" and not data.decode(errors="ignore").isascii()
    try:
        return data.decode("utf-8" if is_damaged else found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise Unreadable(
            f"Byte {error.start + 1}: the text is damaged, or in an unknown encoding. Save it as UTF-8."
        ) from None


def unfenced(text: str) -> str:
    """The text without a Markdown fence or a [code] tag around it. Its lines keep their numbers."""
    opening, stripped = _OPENING_FENCE.match(text), text.rstrip()
    if opening is None:
        return text
    closing = opening["fence"] or "[/code]"
    if not stripped[opening.end() :].lower().endswith(closing):
        return text
    inside = stripped[opening.end() : -len(closing)].rstrip("`~" if opening["fence"] else "")
    return "\n" * opening[0].count("\n") + inside


def read_json(data: bytes | str) -> Any:
    """JSON as it was saved or posted: in any encoding that `decode` reads, and with or without a code fence."""
    text = unfenced(decode(data))
    _check_depth(text)
    if half := next((escape for escape in _ESCAPE.finditer(text) if escape["half"]), None):
        raise Unreadable(f"{_place(text, half.start())}: {half[0]} is only half of a character.")
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        raise Unreadable(f"{_place(text, error.pos)}: this is not valid JSON: {_cause(error)}.") from None


def _check_depth(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > DEEPEST:
            raise Unreadable(f"{_place(text, token.start())}: brackets are nested more than {DEEPEST} deep.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Unreadable(f"{quoted(key)} is given twice, as {quoted(found[key])} and as {quoted(value)}.")
    return found


def _integer(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise Unreadable(f"The number {quoted(digits)} is far too long.")
    return int(digits)


def _no_constant(word: str) -> NoReturn:
    raise Unreadable(f"{word} is not a number that JSON allows.")


def _cause(error: json.JSONDecodeError) -> str:
    before, here = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 1]
    if not here:
        return "it ends too soon, so it may have been cut off"
    if "trailing comma" in error.msg or (before.endswith(",") and here in "]}"):
        return "there is a comma before the closing bracket"
    if here in "“”„‘’'":
        return 'text must be in straight double quotes (")'
    if here in "/#":
        return "it cannot hold comments"
    return next((cause for start, cause in _SYNTAX.items() if error.msg.startswith(start)), error.msg)


def _place(text: str, index: int) -> str:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return f"Line {line}, column {column}"


def whole_number(value: object) -> int | None:
    """6, 6.0 and " 6 " are all 6. Anything that is not a whole number is None."""
    if isinstance(value, str):
        match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", value).strip().replace("−", "-"))
        return int(match[1]) if match else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def quoted(value: object, longest: int = 60) -> str:
    """Someone's input, fit to appear in a message."""
    text = printable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str))
    text = text if len(text) <= longest else f"{text[: longest - 1]}…"
    return f"“{text}”" if isinstance(value, str) else text
