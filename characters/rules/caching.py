"""What follows from a build and a rulebook is worked out once: pages ask for it far more often than it changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from campaigns.rulebook import Rulebook

from .build import Build

P = ParamSpec("P")
Answer = TypeVar("Answer")
Question = Callable[Concatenate[Build, Rulebook, P], Answer]

MOST = 64  # answers to one question
_forgetters: list[Callable[[], None]] = []


@dataclass(frozen=True, slots=True)
class _ByContent:
    json: str
    build: Build = field(compare=False)


def remembered(question: Question[P, Answer]) -> Question[P, Answer]:
    """For a pure function whose further arguments are hashable. Callers share the answer, so none may change it."""

    @lru_cache(maxsize=MOST)
    def answer(key: _ByContent, rulebook: Rulebook, /, *args: Any, **kwargs: Any) -> Answer:
        return question(key.build, rulebook, *args, **kwargs)

    @wraps(question)
    def ask(build: Build, rulebook: Rulebook, /, *args: P.args, **kwargs: P.kwargs) -> Answer:
        key = _ByContent(build.model_dump_json(exclude_defaults=True), build)
        return answer(key, rulebook, *args, **kwargs)  # type: ignore[arg-type]

    _forgetters.append(answer.cache_clear)
    return ask


def forget_all() -> None:
    """For a test that changes the catalogue itself."""
    for forget in _forgetters:
        forget()
