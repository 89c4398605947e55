"""A fighter's choices: what a fighter file holds and what the database stores.

A build only has to be well formed. `legality.review` says whether it is legal.
"""

import json
from collections.abc import Container
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator, model_serializer, model_validator

from campaigns.rulebook import ATTRIBUTES
from campaigns.rulebook.modules import ModuleData
from campaigns.rulebook.options import TOP_LEVEL, Options

NAME_LENGTH = 80
NOTE_LENGTH = 400
STORY_LENGTH = 30_000
MOST_MANEUVERS = 100
MOST_TRAITS = 100
MOST_PARTS = 20
MOST_RANKS = 999
MOST_UPGRADES = 20  # on one move

_NO_NUL = r"^[^\x00]*$"
Ref = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH, pattern=_NO_NUL)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH, pattern=_NO_NUL)]
Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NOTE_LENGTH, pattern=_NO_NUL)]
Story = Annotated[str, StringConstraints(strip_whitespace=True, max_length=STORY_LENGTH, pattern=_NO_NUL)]
Color = Annotated[str, StringConstraints(pattern=r"^(#[0-9a-f]{6})?$")]
Rank = Annotated[int, Field(ge=-99, le=MOST_RANKS)]
PowerLevel = Annotated[int, Field(ge=0, le=TOP_LEVEL)]
# Any of the fields of a `figures.Look`. They are not checked against the parts, of which a later version may have more.
ChosenLook = Annotated[dict[Ref, Name | Annotated[tuple[Ref, ...], Field(max_length=40)]], Field(max_length=40)]


class BuildPart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, serialize_by_alias=True)

    def replace(self, **changes: Any) -> Self:
        """A changed copy, checked again (which `model_copy` would not do)."""
        return self.model_validate(vars(self) | changes)


class ComboPart(BuildPart):
    use: Ref
    templates: tuple[Ref, ...] = Field(default=(), alias="with", max_length=10)

    @model_validator(mode="before")
    @classmethod
    def _from_a_bare_key(cls, data: Any) -> Any:
        return {"use": data} if isinstance(data, str) else data

    @model_serializer
    def _as_short_as_can_be(self) -> str | dict[str, Any]:
        return {"use": self.use, "with": list(self.templates)} if self.templates else self.use


Parts = Annotated[tuple[ComboPart, ...], Field(max_length=MOST_PARTS)]


class Pick(BuildPart):
    """A maneuver or weapon that the fighter has taken, or a basic that they have named or upgraded."""

    id: Ref
    key: Name = ""  # what `of`, combos and fight scripts call it; a build fills it in
    name: Name = ""
    upgrades: tuple[Ref, ...] = Field(default=(), max_length=MOST_UPGRADES)
    of: Ref | None = None
    ap: Annotated[int, Field(ge=0, le=99)] | None = None
    parts: Parts = ()
    weapon: Ref | None = None


class TraitPick(BuildPart):
    id: Ref
    ranks: Annotated[int, Field(ge=1, le=99)] = 1
    note: Note = ""


class Purchase(BuildPart):
    """One thing bought with Advances. Exactly one of the first seven fields is set."""

    attribute: Ref | None = None
    technique: Ref | None = None
    maneuver: Ref | None = None
    upgrade: Ref | None = None
    trait: Ref | None = None
    buy_off: Ref | None = None
    item: Ref | None = None  # a `ModuleItem`

    module: Ref | None = None  # whose
    on: Ref | None = None  # the maneuver that took the upgrade
    note: Note = ""  # of the trait, or of the flaw that was bought off
    was: Parts = ()  # a combo's parts before the upgrade made room for more

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        things = (self.attribute, self.technique, self.maneuver, self.upgrade, self.trait, self.buy_off, self.item)
        if sum(thing is not None for thing in things) != 1:
            raise ValueError(
                "an advance has exactly one of attribute, technique, maneuver, upgrade, trait, buy_off and item"
            )
        if (self.upgrade is None) != (self.on is None):
            raise ValueError("“upgrade” and “on” go together")
        if (self.item is None) != (self.module is None):
            raise ValueError("“item” and “module” go together")
        return self


class Profile(BuildPart):
    concept: Note = ""
    style: Note = ""
    look: Story = ""
    history: Story = ""
    age: Note = ""
    home: Note = ""
    likes: Note = ""
    dislikes: Note = ""
    win_quote: Note = ""
    color: Color = ""
    accent: Color = ""


class Build(BuildPart):
    """The fighter as they are now. Taking `advances` back out gives the fighter as first built."""

    format: Literal["thrash-fighter/1"] = "thrash-fighter/1"
    name: Annotated[Name, Field(min_length=1)]
    power_level: PowerLevel = 1
    built_at_level: PowerLevel | None = None
    groove: Ref = "classic"
    motivation: Ref | None = None
    motivation_note: Note = ""
    attributes: dict[Ref, Rank] = Field(max_length=20)
    techniques: dict[Ref, Rank] = Field(default={}, max_length=20)
    foci: tuple[Ref, ...] = Field(default=(), max_length=20)
    maneuvers: tuple[Pick, ...] = Field(default=(), max_length=MOST_MANEUVERS)
    traits: tuple[TraitPick, ...] = Field(default=(), max_length=MOST_TRAITS)
    advances: tuple[Purchase, ...] = Field(default=(), max_length=1000)
    options: tuple[Ref, ...] = Field(default=(), max_length=20)
    module_data: ModuleData = {}
    profile: Profile = Profile()
    look: ChosenLook = {}

    @field_validator("attributes")
    @classmethod
    def _has_all_six(cls, ranks: dict[str, int]) -> dict[str, int]:
        if missing := [name.title() for name in ATTRIBUTES if name not in ranks]:
            raise ValueError(f"there is no rank for {', '.join(missing)}")
        return ranks

    @field_validator("maneuvers")
    @classmethod
    def _each_has_its_own_key(cls, picks: tuple[Pick, ...]) -> tuple[Pick, ...]:
        keys = [pick.key for pick in picks if pick.key]
        if len(set(keys)) == len(picks):
            return picks
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise ValueError(f"two maneuvers have the key “{twice[0]}”")
        keyed = []
        for pick in picks:
            if not pick.key:
                pick = pick.replace(key=unused_key(pick.id, keys))
                keys.append(pick.key)
            keyed.append(pick)
        return tuple(keyed)

    @property
    def base_level(self) -> int:
        return self.power_level if self.built_at_level is None else self.built_at_level

    def joining_at(self, level: int) -> Self:
        """The build as a newcomer to a campaign. It has that level's budgets, unless it has grown from a lower one."""
        return self.replace(power_level=level, built_at_level=min(self.base_level, level) if self.advances else None)

    def in_campaign(self, options: Options, level: int) -> Self:
        """The build at a campaign's level of today, in its groove unless players pick their own."""
        groove = self.groove if options.own_groove else options.groove
        return self.model_copy(update={"power_level": level, "groove": groove})

    def pick(self, key: str) -> Pick | None:
        return next((pick for pick in self.maneuvers if pick.key == key), None)

    def numbers_digest(self) -> str:
        """Changes with anything that approval locks, and not with names, notes, the profile or the look."""
        text: Any = {"name": True, "profile": True, "look": True, "motivation_note": True}
        text |= {"maneuvers": {"__all__": {"name"}}, "traits": {"__all__": {"note"}}}
        return sha256(json.dumps(self.model_dump(mode="json", exclude=text), sort_keys=True).encode()).hexdigest()[:16]

    def as_json(self) -> dict[str, Any]:
        """The build as a fighter file has it. The level and groove are always written; other defaults are not."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        for pick in data.get("maneuvers", ()):
            if pick["key"] == pick["id"]:
                del pick["key"]
        return {"format": self.format, "name": self.name, "power_level": self.power_level, "groove": self.groove} | data


def unused_key(id: str, taken: Container[str]) -> str:
    key, count = id, 1
    while key in taken:
        count += 1
        key = f"{id[: NAME_LENGTH - 4]}-{count}"
    return key
