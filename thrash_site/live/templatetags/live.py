from django import template

from thrash_site.live import cursors

register = template.Library()


@register.filter
def bookmark(cursor: int | str | None) -> str:
    """A log cursor, sealed for the browser."""
    return cursors.seal(int(cursor or 0))
