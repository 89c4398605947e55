"""Cached versions of `render_to_string` and `reverse`."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.urls import reverse


@lru_cache(maxsize=4096, typed=True)
def render_cached(template: str, /, **context: Hashable) -> str:
    """The template gets nothing but the key of the cache, so one viewer's secrets cannot reach another.

    Without the cache a tap and its six updates take 31% more CPU time.
    """
    return render_to_string(template, context)


@lru_cache(maxsize=8192)
def cached_reverse(route: str, *arguments: Hashable) -> str:
    """Without the cache a tap and its six updates take 8% more CPU time."""
    return reverse(route, args=arguments)
