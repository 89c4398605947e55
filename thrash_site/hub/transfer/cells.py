"""One value of a file, checked against its column. Nothing is guessed: a value of another type is refused."""

from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.db import models

from campaigns.rows import Column

LONGEST_TEXT = 100_000
LONGEST_LIST = 10_000
YEARS_OF_A_MOMENT = range(1970, 9000)  # with room for any time zone

# What each kind of column is in JSON, most particular first.
KINDS: tuple[tuple[Any, type, str], ...] = (
    (models.BooleanField, bool, "true or false"),
    (models.IntegerField, int, "a whole number"),
    (models.FloatField, float, "a number"),
    (ArrayField, list, "a list"),
    (models.Field, str, "text"),
)


def read(field: Column, value: Any) -> Any:
    """Raises ValueError, with words that follow the column's name."""
    if value is None:
        if field.null:
            return None
        raise ValueError("cannot be null")
    if isinstance(field, models.JSONField):
        return value
    kind, words = next((kind, words) for column, kind, words in KINDS if isinstance(field, column))
    if type(value) is not kind:
        raise ValueError(f"should be {words}")
    if isinstance(field, ArrayField):
        return [read(field.base_field, each) for each in as_list(value)]
    try:
        value = field.to_python(value)
        field.run_validators(value)
    except ValidationError:
        raise ValueError("is malformed, too long or out of range") from None
    if field.choices and value not in dict(field.flatchoices) and not (field.blank and value == ""):
        raise ValueError("is not one of its choices")
    return _within_bounds(value)


def as_list(value: Any) -> list[Any]:
    if not isinstance(value, list) or len(value) > LONGEST_LIST:
        raise ValueError(f"should be a list of at most {LONGEST_LIST:,}")
    return value


def _within_bounds(value: str | float | date | UUID) -> Any:
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise ValueError(f"is over {LONGEST_TEXT:,} characters")
    if isinstance(value, datetime) and (value.tzinfo is None or value.year not in YEARS_OF_A_MOMENT):
        raise ValueError("should be a time with its zone, such as 2025-03-01T19:30:00+00:00")
    return value
