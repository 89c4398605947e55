"""Naming a download after something that a user typed."""

import re
import unicodedata
from urllib.parse import quote

JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in the scripts of India


def _is_spelling(character: str) -> bool:
    """A letter, a digit, a mark such as a Hindi or Thai vowel sign, or harmless punctuation."""
    return unicodedata.category(character)[0] in "LNM" or character in f"_'()-{JOINERS}"


def disposition(name: str, extension: str, *, attachment: bool = False) -> str:
    """A Content-Disposition header, with a plain name for old browsers beside the true one."""
    typed = unicodedata.normalize("NFC", name.removesuffix(f".{extension}"))
    words = "".join(each if _is_spelling(each) else " " for each in typed).split()
    name = " ".join(words)[:60].strip() or "thrash"
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = " ".join(re.findall(r"[\w'()-]+", plain)) or "thrash"
    header = f'{"attachment" if attachment else "inline"}; filename="{plain}.{extension}"'
    return header if plain == name else f"{header}; filename*=UTF-8''{quote(name)}.{extension}"
