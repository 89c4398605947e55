"""A rules pack: a campaign's house rules and options as one file."""

import json
import re
import unicodedata
from typing import Any, Literal, Self

from pydantic import BaseModel, ValidationError

from .book import SECTIONS, CatalogueError, Rulebook
from .house import HouseRules
from .options import NEW_CAMPAIGN, Options
from .schema import Change, ComboRules, Fits, Frozen

FORMAT = "thrash-rules-pack/1"
_TEXT = ("name", "summary", "aliases", "weapon_name", "asks", "complications", "aids", "disadvantages")
_MODELS: tuple[type[BaseModel], ...] = (*SECTIONS.values(), Change, ComboRules, Fits, Options)
_FIELD_NAMES = {name for model in _MODELS for name in model.model_fields}
_FORMULAS = ("av", "damage", "move", "formula", "effects")
_LONGEST_MESSAGE = 300


class PackError(ValueError):
    """The pack cannot be used. The message gives the place and the cause."""


class Pack(Frozen):
    format: Literal["thrash-rules-pack/1"] = "thrash-rules-pack/1"
    options: Options = Options()
    house_rules: HouseRules = HouseRules()

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Check a pack on its own, forgiving the letter case and spacing of everything but its prose."""
        data = _tidied(data)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise PackError(_wrong_format(data.get("format") if isinstance(data, dict) else None))
        try:
            pack = cls.model_validate(data)
            pack = pack.replace(house_rules=pack.house_rules.tidied())
            groove_is_there = pack.options.groove in pack.rulebook.grooves
        except ValidationError as error:
            first = error.errors()[0]
            raise PackError(_short(f"{' › '.join(map(str, first['loc']))}: {first['msg']}.")) from None
        except CatalogueError as error:
            raise PackError(_short(f"{error}.")) from None
        if not groove_is_there:
            raise PackError(_short(f"The pack's groove, “{pack.options.groove}”, is not in the book or in the pack."))
        return pack

    def to_json(self) -> str:
        return json.dumps(self.model_dump(mode="json"), ensure_ascii=False, indent=1) + "\n"

    @property
    def rulebook(self) -> Rulebook:
        return self.house_rules.apply(self.options)

    def replace(self, *, options: Options | None = None, house_rules: HouseRules | None = None) -> Self:
        changes = {"options": options, "house_rules": house_rules}
        return self.model_copy(update={name: value for name, value in changes.items() if value is not None})

    def merged(self, other: "Pack") -> Self:
        """These rules with the other's laid over them. An option that the other leaves at its default stays."""
        unchosen = {name for name, value in other.options if value == getattr(NEW_CAMPAIGN, name)}
        options = self.options.model_copy(update=other.options.model_dump(exclude=unchosen, exclude_defaults=True))
        settings = {**self.options.module_settings, **other.options.module_settings}
        options = options.model_copy(update={"module_settings": settings})
        return self.replace(options=options, house_rules=self.house_rules | other.house_rules)


def _short(message: str) -> str:
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:_LONGEST_MESSAGE]}…"


def _wrong_format(found: object) -> str:
    if isinstance(found, str) and found.startswith("thrash-rules-pack/"):
        return "This pack comes from another version of Thrash Arcade. Update this one, and try again."
    if isinstance(found, str) and found.startswith("thrash-fighter/"):
        return "This is a fighter, not a rules pack. Import it on the Fighters page."
    return f"This is not a rules pack: its “format” should be “{FORMAT}”."


def _tidied(value: Any, within: tuple[str, ...] = ()) -> Any:
    if within[-1:] == ("module_settings",):  # only the module knows which of its words are names
        return value
    if isinstance(value, dict):
        tidy = {(name := _key(key, within)): _tidied(item, (*within, name)) for key, item in value.items()}
        if len(tidy) < len(value):
            raise PackError(_short(f"{' › '.join(within) or 'The pack'} has one name twice, spelt in two ways."))
        return tidy
    if isinstance(value, list):
        return [_tidied(item, within) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    text = _clean(value)
    if within and within[-1] in _TEXT:
        return text
    text = re.sub(r"^([+-]?\d+)\.0+$", r"\1", unicodedata.normalize("NFKC", text).lower())
    return text if any(name in _FORMULAS for name in within[-2:]) else re.sub(r"\s+", "-", text)


def _key(key: str, within: tuple[str, ...]) -> str:
    """Fields are joined with underscores; ids and effects with hyphens."""
    words = re.split(r"[\s_-]+", _clean(key).lower())
    is_id = within[-2:-1] == ("entries",) or within[-1:] == ("effects",)
    field = "_".join(words)
    return field if not is_id and (field in _FIELD_NAMES or field == "house_rules") else "-".join(words)


def _clean(text: str) -> str:
    if "\x00" in text:
        raise PackError("The pack has a NUL character in it.")
    return unicodedata.normalize("NFC", text).strip()
