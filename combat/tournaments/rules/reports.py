"""What a player says of a match."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from .matches import Match


class ReportedResult(BaseModel):
    """The rest is about the winner. With no winner it is a draw."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    winner: int | None
    health: int | None = None
    unhurt: bool = False
    halved: bool = False
    by_super: bool = False


class Report(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    format: Literal["thrash-match-report/1"] = "thrash-match-report/1"
    seeds: tuple[int, int]
    stamp: str  # the match's, when it was sent
    result: ReportedResult | None = None

    def is_about(self, match: Match | None) -> bool:
        """Not once a correction has changed who meets there."""
        return match is not None and match.sides == self.seeds

    def can_be_entered(self, match: Match) -> bool:
        return self.result is not None and match.status == "ready" and match.stamp == self.stamp
