"""The screens that one change updates are rendered in one batch, and share what they read from the database."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
RenderCache = dict[Hashable, Any]

# By topic, and under None the batch's own.
_caches: ContextVar[Mapping[str | None, RenderCache] | None] = ContextVar("caches", default=None)


@contextmanager
def render_batch(kept: Mapping[str, RenderCache] | None = None) -> Iterator[None]:
    """Make `shared` cache in this block. `kept` has a cache for each topic, which the dispatcher drops on a publish."""
    token = _caches.set({None: {}} | dict(kept or {}))
    try:
        yield
    finally:
        _caches.reset(token)


def shared(key: Hashable, make: Callable[[], T], *, until: str | None = None) -> T:
    """What `make` gives, made once in a batch of renders. It must not depend on who is looking.

    With `until`, later batches get it too, until that topic is published. So every change to it must publish that.
    """
    caches = _caches.get()
    if caches is None:
        return make()
    cache = caches.get(until, caches[None])
    if key not in cache:
        cache[key] = make()
    found: T = cache[key]
    return found
