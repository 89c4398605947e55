"""The screens that one change wakes are drawn in one round, and need not each read the same rows."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_made: ContextVar[dict[Hashable, Any] | None] = ContextVar("made_this_round", default=None)


@contextmanager
def one_round() -> Iterator[None]:
    token = _made.set({})
    try:
        yield
    finally:
        _made.reset(token)


def shared(key: Hashable, make: Callable[[], T]) -> T:
    """What `make` gives, made once in a round of renders. It must not depend on who is looking."""
    made = _made.get()
    if made is None:
        return make()
    if key not in made:
        made[key] = make()
    found: T = made[key]
    return found
