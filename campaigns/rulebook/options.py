"""What a GM may set for a campaign. Every option has the book's default."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

TOP_LEVEL = 5


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format: Literal["thrash-options/1"] = "thrash-options/1"

    starting_level: int = Field(default=1, ge=0, le=TOP_LEVEL)
    sessions_per_level: int = Field(default=4, ge=1, le=99)
    pinned_level: int | None = Field(default=None, ge=0, le=TOP_LEVEL)
    groove: str = "classic"
    advance_price: int = Field(default=6, ge=1, le=99)
    starting_super: int = Field(default=5, ge=0, le=99)
    destiny_cap: int | None = Field(default=None, ge=1, le=999)  # the most that earning can bring a fighter to
    pure_combat: bool = False  # no Destiny: matches give Advances

    own_groove: bool = False
    starting_advances: int = Field(default=0, ge=0, le=99)
    least_skills: int = Field(default=0, ge=0, le=20)
    least_hooks: int = Field(default=0, ge=0, le=20)
    character_points: bool = False
    weapons: bool = False
    ultimates: bool = False
    no_ki: bool = False

    static_initiative: bool = False
    hidden_totals: bool = False
    hide_odds: bool = False
    carry_super: bool = False
    reserve_health: int = Field(default=0, ge=0, le=3)  # as a multiple of Health

    def power_level(self, sessions_played: int) -> int:
        if self.pinned_level is not None:
            return self.pinned_level
        return min(TOP_LEVEL, self.starting_level + sessions_played // self.sessions_per_level)

    def sessions_to_next_level(self, sessions_played: int) -> int | None:
        """How many more sessions raise the level, or None if it will not rise."""
        if self.pinned_level is not None or self.power_level(sessions_played) == TOP_LEVEL:
            return None
        return self.sessions_per_level - sessions_played % self.sessions_per_level
