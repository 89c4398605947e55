"""The screens that one change wakes are drawn in one round, and need not each read the same rows."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Shelf = dict[Hashable, Any]

# By topic, and under None the round's own.
_shelves: ContextVar[Mapping[str | None, Shelf] | None] = ContextVar("shelves", default=None)


@contextmanager
def one_round(kept: Mapping[str, Shelf] | None = None) -> Iterator[None]:
    """`kept` has a shelf for each of its streams' topics. Whoever hears a topic published throws that shelf away."""
    token = _shelves.set({None: {}} | dict(kept or {}))
    try:
        yield
    finally:
        _shelves.reset(token)


def shared(key: Hashable, make: Callable[[], T], *, until: str | None = None) -> T:
    """What `make` gives, made once in a round of renders. It must not depend on who is looking.

    With `until`, later rounds get it too, until that topic is published. So every change to it must publish that.
    """
    shelves = _shelves.get()
    if shelves is None:
        return make()
    shelf = shelves.get(until, shelves[None])
    if key not in shelf:
        shelf[key] = make()
    found: T = shelf[key]
    return found
