"""What a bracket is worked out from: the plan, and the fights."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

Format = Literal["elimination", "round-robin", "relay"]
LIMITS: dict[Format, int] = {"elimination": 32, "round-robin": 12, "relay": 16}  # entrants


@dataclass(frozen=True)
class Plan:
    format: Format
    size: int
    best_of: int = 1
    teams: tuple[tuple[int, ...], ...] = ()  # a relay's two, each in fighting order
    withdrawn: tuple[int, ...] = ()  # in the order in which they left

    @property
    def seeds(self) -> range:
        return range(1, self.size + 1)


class Corner(BaseModel):
    """How one side came out of a fight. A typed result may not say what they had left."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    seed: int
    health: int | None = None
    ki: int | None = None
    reserve: int | None = None
    unhurt: bool = False
    halved: bool = False  # took damage worth at least half their full Health


class Fight(BaseModel):
    """One fight of a match. Over with no winner, it was drawn. Called off, it counts for nothing."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    format: Literal["thrash-match-fight/1"] = "thrash-match-fight/1"
    id: int
    match: str
    corners: tuple[Corner, Corner]
    state: Literal["live", "over", "called-off"] = "over"
    winner: int | None = None
    by_super: bool = False
    typed: bool = False

    @property
    def round(self) -> int:
        return int(self.match.partition("-")[0])

    @property
    def seeds(self) -> tuple[int, int]:
        return self.corners[0].seed, self.corners[1].seed

    def corner(self, seed: int) -> Corner:
        return self.corners[self.seeds.index(seed)]
