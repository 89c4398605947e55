"""What a GM may set for a campaign."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from .modules import ModuleData, ModuleIds, Settings, modules

TOP_LEVEL = 5


class Options(BaseModel):
    """A default here is what stored options mean when they leave a field out. A campaign starts with NEW_CAMPAIGN."""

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
    av_cap: int | None = Field(default=None, ge=1, le=99)  # the highest Action Value on any sheet

    static_initiative: bool = False
    hidden_totals: bool = False
    hide_odds: bool = False
    quick_pace: bool = False
    carry_super: bool = False
    reserve_health: int = Field(default=0, ge=0, le=3)  # as a multiple of Health

    modules: ModuleIds = ()
    module_settings: ModuleData = {}  # kept while a module is off

    # Each of these puts the book's rule in place of a ruling that departs from it.
    uncapped_combos: bool = False
    one_conversion: bool = False  # of an unused special or super into support traits
    act_after_landing: bool = False

    def __hash__(self) -> int:
        return hash(self.model_dump_json(exclude={"module_settings"}))

    @model_validator(mode="after")
    def _modules_can_read_their_settings(self) -> Self:
        for id in self.module_settings.keys() & self.modules:
            try:
                self.settings_of(id)
            except ValidationError as error:
                first = error.errors()[0]
                raise ValueError(f"{id}: {'.'.join(map(str, first['loc']))[:60]}: {first['msg']}") from None
        return self

    def settings_of(self, module: str) -> Settings:
        return modules()[module].settings(self.module_settings)

    def power_level(self, sessions_played: int) -> int:
        if self.pinned_level is not None:
            return self.pinned_level
        return min(TOP_LEVEL, self.starting_level + sessions_played // self.sessions_per_level)

    def sessions_to_next_level(self, sessions_played: int) -> int | None:
        """How many more sessions raise the level, or None if it will not rise."""
        if self.pinned_level is not None or self.power_level(sessions_played) == TOP_LEVEL:
            return None
        return self.sessions_per_level - sessions_played % self.sessions_per_level


NEW_CAMPAIGN = Options(starting_super=9, quick_pace=True)
