"""A quicker `dataclasses.replace`. A fight copies some frozen record several times for each rule that it applies.

It saves 31% of the CPU time of `thrash simulate --fights 1000 --seed 1 --jobs 1` between two level 1 fighters: 3.5 s
against 5.1 s with the library's in its place (medians of three alternating runs).
"""

import dataclasses
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the fields only in a call to this very function
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(record, /, **changes):
        """Copy the fields without calling `__init__`, and so without any `__post_init__`."""
        try:
            fields = record.__dict__ | changes
        except AttributeError:  # it has slots
            return dataclasses.replace(record, **changes)
        if len(fields) != len(record.__dataclass_fields__):  # a misspelt field to refuse, or a cached property to drop
            return dataclasses.replace(record, **changes)
        copy = _new(type(record))
        _set(copy, "__dict__", fields)
        return copy


__all__ = ["replace"]
