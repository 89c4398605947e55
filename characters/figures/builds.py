"""Builds scale one set of shapes, so whatever is drawn for one fits all."""

from functools import cache

from pydantic import BaseModel, ConfigDict

from characters.figures.files import read


class Build(BaseModel):
    """An entry of `data/builds.toml`. But for `leg`, `belly` and `bust`, each number multiplies the shapes as drawn."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    leg: float  # from hip to ankle, in stage units
    spine: float  # lengths
    arm: float
    chest: float  # widths
    waist: float
    hips: float
    arms: float
    legs: float
    hands: float  # sizes
    head: float
    belly: float = 0  # how far each stands out, in stage units
    bust: float = 0
    tags: frozenset[str] = frozenset()  # for the `when` of marks: woman, soft, belly, youth


@cache
def builds() -> dict[str, Build]:
    return {id_: Build(**entry) for id_, entry in read("builds").items()}
