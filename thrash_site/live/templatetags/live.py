from collections.abc import Mapping

from django import template

from thrash_site.live import cursors
from thrash_site.live.updates import digest

register = template.Library()


@register.filter
def bookmark(cursor: int | str | None) -> str:
    """A log cursor, sealed for the browser."""
    return cursors.seal(int(cursor or 0))


@register.filter
def digests(regions: Mapping[str, str]) -> str:
    """Tells a stream which regions the page already has."""
    return " ".join(digest(name, html) for name, html in regions.items())
