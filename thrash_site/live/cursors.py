"""Signs and masks the log cursor that a browser holds, because a gap in the numbers would reveal a hidden entry."""

from functools import lru_cache

from django.utils.crypto import constant_time_compare, salted_hmac


def _digest(purpose: str, value: object) -> str:
    return salted_hmac(f"live.bookmarks.{purpose}", str(value), algorithm="sha256").hexdigest()[:16]


@lru_cache(maxsize=1024)  # every screen of a fight is sent the same ones
def seal(cursor: int) -> str:
    tag = _digest("tag", cursor)
    return f"{tag}{cursor ^ int(_digest('mask', tag), 16):016x}"


def unseal(sealed: str) -> int:
    """Raises ValueError for anything that `seal` did not make."""
    cursor = int(sealed[16:32], 16) ^ int(_digest("mask", sealed[:16]), 16)
    if not constant_time_compare(seal(cursor), sealed):
        raise ValueError("Not a cursor of this server.")
    return cursor
