"""Loading this package's data. As with the catalogue, a broken entry stops the load with its name."""

import tomllib
from collections.abc import Container, Iterable, Mapping
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from campaigns.rulebook import CatalogueError

Model = TypeVar("Model", bound=BaseModel)


def load(name: str, model: type[Model], package: str = __package__) -> tuple[Model, ...]:
    text = files(package).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return read(name, model, tomllib.loads(text))


def read(name: str, model: type[Model], tables: Mapping[str, Any]) -> tuple[Model, ...]:
    entries = []
    for id, data in tables.items():
        try:
            entries.append(model.model_validate({**data, "id": id}))
        except ValidationError as error:
            first = error.errors()[0]
            raise CatalogueError(": ".join(map(str, (f"{name}/{id}", *first["loc"], first["msg"])))) from None
    return tuple(entries)


def require(ids: Iterable[str], known: Container[str]) -> None:
    if strays := [id for id in ids if id not in known]:
        raise ValueError(f"there is no {', '.join(strays)}")
