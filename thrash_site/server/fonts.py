"""The font packages hold TrueType, which is more than twice the size of what a browser needs."""

import io
from functools import cache

from django.contrib.staticfiles import finders
from django.core.exceptions import SuspiciousFileOperation


def web_font(name: str) -> bytes | None:
    """`fonts/barlow/Barlow-Regular.woff2` is made from the .ttf of that name, if there is one."""
    try:
        source = finders.find(name.removesuffix(".woff2") + ".ttf")
    except (SuspiciousFileOperation, ValueError):
        return None
    return _converted(source) if source else None


@cache
def _converted(source: str) -> bytes:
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
