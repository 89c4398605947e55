"""Converts the font packages' TrueType files to WOFF2 for browsers.

With compressed TrueType, a fight page's first load is 260 KB in place of 167 KB (`benchmarks compare`, `weight`).
"""

import hashlib
import io
from contextlib import suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

import platformdirs
from django.contrib.staticfiles import finders
from django.core.exceptions import SuspiciousFileOperation


def web_font(name: str) -> bytes | None:
    """`fonts/barlow/Barlow-Regular.woff2` is made from the .ttf of that name, if there is one."""
    try:
        source = finders.find(name.removesuffix(".woff2") + ".ttf")
    except SuspiciousFileOperation:
        return None
    return _cached_woff2(source) if source else None


@cache
def _cached_woff2(source: str) -> bytes:
    """Converting takes half a second, so the result is kept in the user's cache directory, where that is allowed."""
    digest = hashlib.sha256(Path(source).read_bytes() + Path(__file__).read_bytes()).hexdigest()
    copy = platformdirs.user_cache_path("thrash") / f"{digest[:32]}.woff2"
    with suppress(OSError):
        if font := copy.read_bytes():
            return font
    font = _to_woff2(source)
    with suppress(OSError):
        copy.parent.mkdir(parents=True, exist_ok=True)
        draft = copy.with_suffix(f".{uuid4().hex}")
        draft.write_bytes(font)
        draft.replace(copy)
    return font


def _to_woff2(source: str) -> bytes:
    """Every letter stays. Hinting and the alternative forms that no style sheet asks for go."""
    from fontTools import subset, ttLib  # slow to load, and needed once

    font = ttLib.TTFont(source, recalcTimestamp=False)
    options = subset.Options(hinting=False, name_IDs=["*"], layout_features=["ccmp", "kern", "liga", "mark", "tnum"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(packed := io.BytesIO())
    return packed.getvalue()
