"""Queries whose SQL is built once, because Django takes longer to build one than PostgreSQL to run it.

Only for those that every tap of a fight makes. Without it a tap's median was 58.8 ms instead of 52.0, measured with
`python -m benchmarks compare COPY fight --taps 250`. A test holds each of them to what the ORM would send.

    @compiled
    def seats_at(fight_id: Any) -> QuerySet[Seat]:
        return Seat.objects.filter(encounter=fight_id)

    seats_at(fight.pk)  # a list

The function runs once, with placeholders for its arguments, so it may only compare them with fields. The rows come
through `raw()`, which knows no `select_related`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Argument:
    place: int


def compiled(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    @cache
    def statement(count: int) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = build(*(RawSQL("%s", [_Argument(place)]) for place in range(count)))
        return rows.model, *rows.query.sql_with_params()

    @wraps(build)
    def run(*arguments: object) -> list[M]:
        model, sql, parameters = statement(len(arguments))
        given = [arguments[each.place] if isinstance(each, _Argument) else each for each in parameters]
        return list(model._base_manager.raw(sql, given))

    return run
