"""Shallow copies of frozen dataclasses."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(record, /, **changes):
        """`dataclasses.replace` without the call to `__init__`, which is most of its time."""
        copy = _new(type(record))
        _set(copy, "__dict__", record.__dict__ | changes)
        return copy


__all__ = ["replace"]
