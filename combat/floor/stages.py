"""The ready stages, read from stages.toml. A broken one stops the load with its name."""

import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from combat.engine import Floor, Hex

OPEN, WALL, SIDES = ".", "#", "1234"

Color = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]


class StageData(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Stroke(StageData):
    ink: Literal["wash", "line", "bold"]
    path: str


class Look(StageData):
    ground: Color = "#17142b"
    wall: Color = "#5a5290"
    glow: Color = "#b0a9d1"
    art: tuple[Stroke, ...] = ()


class Stage(StageData):
    name: str
    blurb: str
    legend: Mapping[str, str] = {}  # a mark in the plan, and the catalogue's object that it stands for
    plan: str
    look: Look = Look()

    @cached_property
    def _rows(self) -> list[list[str]]:
        return [line.split() for line in self.plan.strip().splitlines()]

    def _marked(self, *marks: str) -> list[Hex]:
        return [(x, y) for y, row in enumerate(self._rows) for x, mark in enumerate(row) if mark in marks]

    @property
    def floor(self) -> Floor:
        return Floor(len(self._rows[0]), len(self._rows), frozenset(self._marked(WALL)))

    @property
    def objects(self) -> list[tuple[str, Hex]]:
        return [(kind, at) for mark, kind in self.legend.items() for at in self._marked(mark)]

    @property
    def starts(self) -> tuple[tuple[Hex, ...], ...]:
        """For each side, from the middle row out, so that one against one stand face to face."""
        middle = len(self._rows) // 2
        return tuple(tuple(sorted(self._marked(side), key=lambda at: abs(at[1] - middle))) for side in SIDES)

    @model_validator(mode="after")
    def _plan_is_whole(self) -> Self:
        if len({len(row) for row in self._rows}) != 1:
            raise ValueError("every row of the plan must have as many hexes as the first")
        if strays := {mark for row in self._rows for mark in row} - {OPEN, WALL, *SIDES, *self.legend}:
            raise ValueError(f"the legend does not say what “{min(strays)}” is")
        if not all(self.starts):
            raise ValueError(f"each of the {len(SIDES)} sides needs a starting place")
        return self


def read_stages(text: str) -> dict[str, Stage]:
    found = {}
    for id, entry in tomllib.loads(text).items():
        try:
            found[id] = Stage.model_validate(entry)
        except ValidationError as error:
            raise ValueError(f"The stage “{id}” is broken: {error}") from error
    return found


@cache
def stages() -> Mapping[str, Stage]:
    return read_stages(files(__package__).joinpath("stages.toml").read_text(encoding="utf-8"))
