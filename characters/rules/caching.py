"""A cache for functions of a build and a rulebook, which pages call far more often than either changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from campaigns.rulebook import Rulebook

from .build import Build

P = ParamSpec("P")
Result = TypeVar("Result")
BuildFunction = Callable[Concatenate[Build, Rulebook, P], Result]

MOST = 64  # cached results of each function
_cache_clearers: list[Callable[[], None]] = []


@dataclass(frozen=True, slots=True)
class _ByContent:
    json: str
    build: Build = field(compare=False)


def cached_by_build(function: BuildFunction[P, Result]) -> BuildFunction[P, Result]:
    """For a pure function whose further arguments are hashable. Callers share the result, so none may change it."""

    @lru_cache(maxsize=MOST)
    def cached(key: _ByContent, rulebook: Rulebook, /, *args: Any, **kwargs: Any) -> Result:
        return function(key.build, rulebook, *args, **kwargs)

    @wraps(function)
    def wrapper(build: Build, rulebook: Rulebook, /, *args: P.args, **kwargs: P.kwargs) -> Result:
        key = _ByContent(build.model_dump_json(exclude_defaults=True), build)
        return cached(key, rulebook, *args, **kwargs)  # type: ignore[arg-type]

    _cache_clearers.append(cached.cache_clear)
    return wrapper


def clear_caches() -> None:
    """For a test that changes the catalogue itself."""
    for clear in _cache_clearers:
        clear()
