"""A tournament as it stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from .matches import Match
from .plan import Fight, Plan
from .standings import Standing


@dataclass(frozen=True, slots=True)
class WinLoss:
    """Matches that were fought to their end. Byes and walkovers are in nobody's record."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    def __add__(self, other: "WinLoss") -> "WinLoss":
        return WinLoss(self.wins + other.wins, self.losses + other.losses, self.draws + other.draws)

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}" + (f"–{self.draws}" if self.draws else "")


@dataclass(frozen=True)
class Bracket:
    plan: Plan
    fights: tuple[Fight, ...]
    matches: tuple[Match, ...]  # in playing order
    champions: tuple[int, ...] = ()  # one fighter, a relay's team, or those who share a round robin
    standings: tuple[Standing, ...] = ()  # a round robin's
    pools: tuple[tuple[Standing, ...], ...] = ()  # each pool's table

    @cached_property
    def by_key(self) -> dict[str, Match]:
        return {match.key: match for match in self.matches}

    @property
    def rounds(self) -> list[list[Match]]:
        return [list(matches) for _, matches in groupby(self.matches, lambda match: match.round)]

    @property
    def has_begun(self) -> bool:
        return bool(self.fights or self.plan.withdrawn)

    @property
    def is_over(self) -> bool:
        """It has its champions, unless all who were left have withdrawn."""
        return all(match.is_settled for match in self.matches)

    @property
    def struck(self) -> list[Fight]:
        """Fights between people who do not meet there, or in a match that was already decided."""
        placed = {fight.id for match in self.matches for fight in match.fights}
        return [fight for fight in self.fights if fight.id not in placed]

    def matches_of(self, seed: int) -> Iterable[Match]:
        return (match for match in self.matches if seed in match.sides)

    def record(self, seed: int) -> WinLoss:
        fought = [match.winner for match in self.matches_of(seed) if match.status in ("won", "drawn")]
        wins, draws = fought.count(seed), fought.count(None)
        return WinLoss(wins, len(fought) - wins - draws, draws)

    def can_withdraw(self, seed: int) -> bool:
        """While they have a match to come, or the last one was handed to them."""
        if seed in self.plan.withdrawn or self.is_out(seed):
            return False
        return not self.is_over or any(match.status == "walkover" for match in list(self.matches_of(seed))[-1:])

    def is_out(self, seed: int) -> bool:
        """Beaten, in a format where that is the end."""
        matches = list(self.matches_of(seed))
        if self.pools:
            knock_out = [match for match in self.matches if match.feeders]
            matches = [match for match in knock_out if seed in match.sides]
            if knock_out[0].seeds and not matches:
                return True
        losses = sum(match.is_settled and match.winner != seed for match in matches)
        return self.plan.format != "round-robin" and losses >= (2 if self.plan.format == "double" else 1)
