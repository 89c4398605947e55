"""A log cursor as the browser holds it: sealed, because a jump in the number would betray a hidden entry."""

from functools import lru_cache

from django.utils.crypto import constant_time_compare, salted_hmac


def _digest(purpose: str, value: object) -> str:
    return salted_hmac(f"live.bookmarks.{purpose}", str(value), algorithm="sha256").hexdigest()[:16]


@lru_cache(maxsize=1024)  # every screen of a fight is sent the same ones
def seal(cursor: int) -> str:
    tag = _digest("tag", cursor)
    return f"{tag}{cursor ^ int(_digest('mask', tag), 16):016x}"


def unseal(bookmark: str) -> int:
    """Raises ValueError for anything that `seal` did not make."""
    cursor = int(bookmark[16:32], 16) ^ int(_digest("mask", bookmark[:16]), 16)
    if not constant_time_compare(seal(cursor), bookmark):
        raise ValueError("Not a bookmark of this server.")
    return cursor
