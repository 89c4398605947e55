"""A cached `render_to_string`."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string


@lru_cache(maxsize=4096, typed=True)
def render_cached(template: str, /, **context: Hashable) -> str:
    """The template gets nothing but the key of the cache, so one viewer's secrets cannot reach another.

    Without the cache a tap and its six updates take 31% more CPU time.
    """
    return render_to_string(template, context)
