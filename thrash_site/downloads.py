"""Naming a download after something that a user typed."""

import re
import unicodedata
from urllib.parse import quote


def disposition(name: str, extension: str, *, attachment: bool = False) -> str:
    """A Content-Disposition header, with a plain name for old browsers beside the true one."""
    words = re.findall(r"[\w'()-]+", unicodedata.normalize("NFC", name.removesuffix(f".{extension}")))
    name = " ".join(words)[:60].strip() or "thrash"
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = " ".join(re.findall(r"[\w'()-]+", plain)) or "thrash"
    header = f'{"attachment" if attachment else "inline"}; filename="{plain}.{extension}"'
    return header if plain == name else f"{header}; filename*=UTF-8''{quote(name)}.{extension}"
