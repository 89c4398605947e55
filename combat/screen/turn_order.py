"""The strip at the top of the fight page: the round, and who acts in what order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from combat import engine

from .cards import FighterCard
from .rendering import render_region_cached


@dataclass(frozen=True)
class PlaceInOrder:
    key: str
    name: str
    face: str  # as HTML
    initiative: int | None
    has_turn: bool
    out: bool


@dataclass(frozen=True)
class TurnOrder:
    """It is the same for most viewers and for every tap of a turn, so it is rendered once for all of those."""

    round: int | None  # None once the fight is over
    title: str  # shown while there is no order
    places: tuple[PlaceInOrder, ...]

    @classmethod
    def of(cls, view: engine.View, cards: Mapping[str, FighterCard], *, round: int, title: str) -> Self:
        places = (
            PlaceInOrder(each.key, each.name, cards[each.key].face, each.initiative, each.has_turn, each.out)
            for each in (view.order if view.phase == "turns" else ())
        )
        return cls(None if view.over else round, title, tuple(places))

    @property
    def html(self) -> str:
        return render_region_cached("fight/round", order=self)
