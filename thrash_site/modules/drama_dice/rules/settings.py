from collections.abc import Iterable

from pydantic import Field

from campaigns.rulebook import modules


class Settings(modules.Settings):
    least_damage: int = Field(
        default=1,
        ge=1,
        le=99,
        title="Least damage for a die",
        description="An attack must take this much Health for its victim to gain a die. The default is 1.",
    )
    power_moves: bool = Field(
        default=True, title="Power moves", description="Offer the Power Move edge, which turns dice into damage."
    )

    def withheld(self) -> Iterable[str]:
        return () if self.power_moves else ("traits/power-move",)
