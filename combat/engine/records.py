"""What an optional module keeps in a fight's state: a frozen dataclass in memory, and plain JSON when stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, PlainSerializer, TypeAdapter

from campaigns.rulebook.modules import load_plugins

FIGHT_RULES = "rules.fight"  # the file of a module that has its `FightPlugin`


@dataclass(frozen=True)
class Record:
    """What a module keeps about a fighter or a fight. Subclass it as a frozen dataclass, with defaults throughout."""

    __pydantic_config__ = ConfigDict(extra="forbid")


class RecordShapes:
    """The part of `FightPlugin` that is needed to read a stored state."""

    own_shape: type[Record] = Record
    shared_shape: type[Record] = Record


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _written(records: Mapping[str, object]) -> dict[str, object]:
    shapes: dict[str, type] = {id: type(it) for id, it in records.items()}
    return {id: adapter(shapes[id]).dump_python(it, mode="json", exclude_defaults=True) for id, it in records.items()}


def _reader(shape_of: Callable[[RecordShapes], type]) -> AfterValidator:
    def read(records: Mapping[str, object]) -> dict[str, object]:
        shapes = {id: shape_of(load_plugins((id,), FIGHT_RULES, RecordShapes)[0]) for id in records}
        return {id: adapter(shapes[id]).validate_python(it) for id, it in records.items()}

    return AfterValidator(read)


# Each module's `Record`, by the module's id.
OwnRecords = Annotated[Mapping[str, object], _reader(lambda plugin: plugin.own_shape), PlainSerializer(_written)]
SharedRecords = Annotated[Mapping[str, object], _reader(lambda plugin: plugin.shared_shape), PlainSerializer(_written)]
