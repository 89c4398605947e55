"""Shallow copies of frozen dataclasses."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace as but
else:

    def but(record, /, **changes):
        """`dataclasses.replace` without the call to `__init__`, which is most of its time."""
        copy = object.__new__(type(record))
        copy.__dict__.update(record.__dict__, **changes)
        return copy


__all__ = ["but"]
