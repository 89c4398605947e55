from django import template

from thrash_site.live import bookmarks

register = template.Library()


@register.filter
def bookmark(cursor: int | str | None) -> str:
    return bookmarks.seal(int(cursor or 0))
