"""How a fighter looks."""

import re

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from characters.figures.files import read
from characters.figures.parts import FILES


def _known(field: str, id_: str) -> str:
    if id_ not in read(FILES[field]):
        raise ValueError(f"“{id_[:40]}” is not one of the choices for {field.replace('_', ' ')}.")
    return id_


class Look(BaseModel):
    """The colours of clothes and Ki are `#rrggbb`. Every other value is an id from `parts.names`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    build: str = "athlete"
    face: str = "bold"
    age: str = "adult"
    skin: str = "tan"
    hair: str = "spiky"
    hair_colour: str = "black"
    facial_hair: str = "none"
    headgear: str = "none"
    outfit: str = "gi"
    extras: tuple[str, ...] = Field(default=(), max_length=12)
    main: str = "#2b9be8"  # the top
    second: str = "#f6f0e4"  # the legs
    accent: str = "#ffd23f"  # belt, band and scarf
    stance: str = "karate"
    weapon: str = "none"
    element: str = "energy"
    ki_colour: str = "#45d7ff"

    @field_validator(*(field for field in FILES if field != "extras"))
    @classmethod
    def _part(cls, id_: str, info: ValidationInfo) -> str:
        return _known(str(info.field_name), id_)

    @field_validator("extras")
    @classmethod
    def _extras(cls, ids: tuple[str, ...]) -> tuple[str, ...]:
        """Sorted, so that looks which draw alike are equal."""
        return tuple(sorted({_known("extras", id_) for id_ in ids}))

    @field_validator("main", "second", "accent", "ki_colour")
    @classmethod
    def _colour(cls, colour: str) -> str:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
            raise ValueError(f"“{colour[:40]}” is not a colour like #2b9be8.")
        return colour.lower()
