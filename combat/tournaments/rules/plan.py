"""What a bracket is worked out from: the plan, and the fights."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

Format = Literal["elimination", "round-robin", "relay", "double", "pools"]
LIMITS: dict[Format, int] = {"elimination": 32, "round-robin": 12, "relay": 16, "double": 32, "pools": 32}  # entrants
LARGEST_TEAM = 5


@dataclass(frozen=True)
class Plan:
    format: Format
    size: int
    best_of: int = 1
    teams: tuple[tuple[int, ...], ...] = ()  # a relay's two, each in fighting order
    withdrawn: tuple[int, ...] = ()  # in the order in which they left
    rosters: tuple[tuple[int, ...], ...] = ()  # where the entrants are teams: by seed, their members' numbers

    @property
    def seeds(self) -> range:
        return range(1, self.size + 1)

    def still_in(self, seeds: Iterable[int | None]) -> tuple[int, ...]:
        return tuple(seed for seed in seeds if seed and seed not in self.withdrawn)


class TeamMember(BaseModel):
    """One who came into a fight for their team, and what they had left."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    number: int
    key: str  # in the engine
    health: int | None = None
    ki: int | None = None


class Corner(BaseModel):
    """How one side came out of a fight. A typed result may not say what they had left."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    seed: int
    health: int | None = None
    ki: int | None = None
    reserve: int | None = None
    unhurt: bool = False
    halved: bool = False  # took damage worth at least half their full Health
    members: tuple[TeamMember, ...] = ()  # a team's, as they came in: there are several only after a tag
    last_in: int | None = None  # the number of the one who finished the fight, whose `health` and `ki` those are

    @property
    def last_key(self) -> str | None:
        return next((each.key for each in self.members if each.number == self.last_in), None)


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
