"""Finding the optional modules of a fight. Those that are off are not even imported."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, cast

from pydantic import AfterValidator, PlainSerializer, TypeAdapter

from campaigns.rulebook.modules import load_plugins

if TYPE_CHECKING:
    from .plugins import FightPlugin
    from .state import State


def plugins_of(modules: tuple[str, ...]) -> "tuple[FightPlugin[Any, Any], ...]":
    return cast("tuple[FightPlugin[Any, Any], ...]", load_plugins(modules, "rules.fight"))


def active_plugins(state: "State") -> "tuple[FightPlugin[Any, Any], ...]":
    modules = state.setup.rules.modules
    return plugins_of(modules) if modules else ()


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _written(records: Mapping[str, Any]) -> dict[str, Any]:
    shapes: dict[str, Any] = {id: type(it) for id, it in records.items()}
    return {id: adapter(shapes[id]).dump_python(it, mode="json", exclude_defaults=True) for id, it in records.items()}


def _reader(shape: str) -> AfterValidator:
    def read(records: Mapping[str, Any]) -> dict[str, Any]:
        return {id: adapter(getattr(plugins_of((id,))[0], shape)).validate_python(it) for id, it in records.items()}

    return AfterValidator(read)


# Each module's record, by the module's id: a frozen dataclass in memory, and plain JSON in store.
OwnRecords = Annotated[Mapping[str, Any], _reader("own_shape"), PlainSerializer(_written)]
SharedRecords = Annotated[Mapping[str, Any], _reader("shared_shape"), PlainSerializer(_written)]
