from typing import Self

from pydantic import Field, model_validator

from campaigns.rulebook import Rulebook, modules

from . import ID
from .schema import ANY_KICK, Style, families, forms, shipped_styles

MOST_STYLES = 30


class Settings(modules.Settings):
    rolled_fighters: bool = Field(
        default=True, title="Rolled fighters", description="Let players roll their attributes and a secret art."
    )
    styles: tuple[Style, ...] = Field(default=(), max_length=MOST_STYLES)  # the GM's own

    @model_validator(mode="after")
    def _styles_are_sound(self) -> Self:
        taken = set(shipped_styles())
        for style in self.styles:
            listed = [id for dan in style.dans for id in dan]
            if style.id in taken:
                raise ValueError(f"two styles have the id “{style.id}”")
            if style.family not in families():
                raise ValueError(f"there is no family “{style.family}”")
            if stray := [id for id in listed if id != ANY_KICK and id not in forms()]:
                raise ValueError(f"there is no form “{stray[0]}”")
            if len(set(listed)) < len(listed):
                raise ValueError(f"{style.name} teaches a form twice")
            taken.add(style.id)
        return self


def settings_in(rulebook: Rulebook) -> Settings:
    settings = rulebook.options.settings_of(ID)
    assert isinstance(settings, Settings)
    return settings


def styles_in(rulebook: Rulebook) -> dict[str, Style]:
    """The GM's own, and then the sixteen."""
    return {style.id: style for style in settings_in(rulebook).styles} | dict(shipped_styles())
