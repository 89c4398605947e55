"""From JSON as people write it to a build. Spelling is forgiven, and anything ambiguous is refused with its place."""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from characters.figures import Look
from characters.rules.build import Build, Profile
from characters.rules.looks import missing_parts

from .names import Names, slug
from .text import Unreadable, printable, quoted, whole_number
from .weapon_names import read_weapon_names

Reader = Callable[[Any, str], Any]  # from a value and its place

_SPELLINGS = {
    "manoeuvres": "maneuvers",
    "moves": "maneuvers",
    "level": "power_level",
    "focuses": "foci",
    "super_foci": "foci",
    "rank": "ranks",
    "colour": "color",
    "hair_color": "hair_colour",
    "ki_color": "ki_colour",
}
_NOT_A_SPACE = re.compile(r"[\S\x1c-\x1f]")
_LONGEST_LIST = 1000
_MOST_NOTICES = 50
_CAUSES = {
    "missing": "is missing",
    "string_too_short": "is empty",
    "string_too_long": "is too long; the most is {max_length} characters",
    "too_long": "has too many entries; the most is {max_length}",
    "greater_than_equal": "is {input}; the least is {ge}",
    "less_than_equal": "is {input}; the most is {le}",
}


def checked(data: Mapping[str, Any]) -> Build:
    try:
        return Build.model_validate(data)
    except ValidationError as error:
        raise Unreadable(explain(error)) from None


def explain(error: ValidationError, within: str = "") -> str:
    first = error.errors()[0]
    place = within
    for step in first["loc"]:
        place = _inside(place, step)
    if cause := _CAUSES.get(first["type"]):
        return f"{place} {cause.format(**first.get('ctx', {}), input=quoted(first['input']))}."
    if first["type"] == "string_pattern_mismatch":
        is_color = first["loc"][-1] in ("color", "accent")
        return f"{place} should be a colour such as #e63946." if is_color else f"{place} holds a NUL character."
    return f"{place}: {first['msg'].removeprefix('Value error, ')}."


def _inside(place: str, step: str | int) -> str:
    name = f"no. {step + 1}" if isinstance(step, int) else quoted(step)
    return f"{place} › {name}" if place else name


def _trimmed(text: str) -> str:
    """Without the spaces that a build trims. `str.strip` would take four control characters as well."""
    first, last = _NOT_A_SPACE.search(text), _NOT_A_SPACE.search(text[::-1])
    return text[first.start() : len(text) - last.start()] if first and last else ""


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not _trimmed(value))


def _wrong(value: Any, place: str, wanted: str) -> Unreadable:
    return Unreadable(f"{place or 'A fighter'} should be {wanted}, not {quoted(value)}.")


def _gather(value: Any, place: str, name_of: Callable[[str], str], read: Callable[[str, Any, str], Any]) -> Any:
    """An object with its names tidied and its blanks left out. Two spellings of one name must agree."""
    if not isinstance(value, dict):
        raise _wrong(value, place, "an object in { }")
    if len(value) > _LONGEST_LIST:
        raise Unreadable(f"{place or 'The fighter'} has far too many fields.")
    found: dict[str, Any] = {}
    for written, raw in value.items():
        name = name_of(written)
        here = _inside(place, name)
        if not _is_blank(raw) and found.setdefault(name, item := read(name, raw, here)) != item:
            raise Unreadable(f"{here} is given twice, as {quoted(found[name])} and as {quoted(item)}.")
    return found


def field_name(written: str, known: Collection[str]) -> str:
    name = slug(written).replace("-", "_")
    name = _SPELLINGS.get(name, name)
    return next((field for field in known if field.replace("_", "") == name.replace("_", "")), written)


def named_fields(value: Any, known: Collection[str], place: str = "") -> dict[str, Any]:
    fields: dict[str, Any] = _gather(value, place, lambda written: field_name(written, known), lambda _, raw, __: raw)
    return fields


def text(value: Any, place: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise _wrong(value, place, "text")
    return _trimmed(str(value))


def _number(value: Any, place: str) -> int:
    if (number := whole_number(value)) is None:
        raise _wrong(value, place, "a whole number")
    return number


def _key(value: Any, place: str) -> str:
    return slug(text(value, place))


def _color(value: Any, place: str) -> str:
    return text(value, place).lower()


def _part(value: Any, place: str) -> str:
    written = _color(value, place)
    return written if written.startswith("#") else slug(written)


def _list_of(read: Reader) -> Reader:
    def read_list(value: Any, place: str) -> list[Any]:
        items = value if isinstance(value, list) else [value]
        if len(items) > _LONGEST_LIST:
            raise Unreadable(f"{place} has far too many entries.")
        return [read(item, _inside(place, index)) for index, item in enumerate(items) if not _is_blank(item)]

    return read_list


class Normalizer:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.notices: list[str] = []

    def build(self, data: Mapping[str, Any]) -> Build:
        part = self._object("use", use=_key, **{"with": _list_of(self._id("maneuvers", "upgrades"))})
        pick = self._object(
            "id",
            id=self._id("maneuvers", "weapons"),
            key=_key,
            name=text,
            upgrades=_list_of(self._id("upgrades")),
            of=_key,
            ap=_number,
            parts=_list_of(part),
            weapon=self._id("weapons"),
        )
        purchase = self._object(
            None,
            attribute=self._id("attributes"),
            technique=self._id("techniques"),
            maneuver=_key,
            upgrade=self._id("upgrades"),
            trait=self._id("traits"),
            buy_off=self._id("traits"),
            item=text,
            module=_key,
            on=_key,
            note=text,
            was=_list_of(part),
        )
        profile: dict[str, Reader] = dict.fromkeys(Profile.model_fields, text) | {"color": _color, "accent": _color}
        fighter = self._object(
            None,
            name=text,
            power_level=self._level,
            built_at_level=self._level,
            groove=self._id("grooves"),
            motivation=self._id("motivations"),
            motivation_note=text,
            attributes=self._ranks("attributes"),
            techniques=self._ranks("techniques"),
            foci=_list_of(self._id("foci")),
            maneuvers=_list_of(pick),
            traits=_list_of(self._object("id", id=self._id("traits"), ranks=_number, note=text)),
            advances=_list_of(purchase),
            options=_list_of(_key),
            module_data=lambda value, place: value,
            profile=self._object(None, **profile),
            look=self._look,
        )
        build, notices = read_weapon_names(checked(fighter(data, "")), self.names.rulebook)
        self.notices += notices
        return self._linked(build)

    def _id(self, *sections: str) -> Reader:
        return lambda value, place: self.names.id(text(value, place), *sections)

    def _look(self, value: Any, place: str) -> dict[str, Any]:
        """Parts that this version lacks are kept, with a notice."""
        if not isinstance(value, dict):
            self.notices.append(f"{place} was left out: it should list parts in {{ }}. Words go in “profile” › “look”.")
            return {}
        look = {
            name: (_list_of(_part) if name == "extras" or isinstance(raw, list) else _part)(raw, _inside(place, name))
            for name, raw in named_fields(value, Look.model_fields, place).items()
        }
        self.notices += map(printable, missing_parts(look)[:_MOST_NOTICES])
        return look

    def _level(self, value: Any, place: str) -> int:
        named = isinstance(value, str) and value.strip().isalpha() and self.names.find(value, "levels")
        return _number(named or value, place)

    def _ranks(self, section: str) -> Reader:
        def name_of(written: str) -> str:
            return self.names.id(written, section)

        return lambda value, place: _gather(value, place, name_of, lambda _, rank, here: _number(rank, here))

    def _object(self, bare: str | None, /, **readers: Reader) -> Reader:
        """A reader of objects with these fields. Plain text in place of one stands for its field `bare`."""

        def read(value: Any, place: str) -> dict[str, Any]:
            fields = named_fields({bare: value} if bare and isinstance(value, str) else value, readers, place)
            for name in fields:
                if name not in readers:
                    self._left_out(name, place, readers)
            return {name: readers[name](raw, _inside(place, name)) for name, raw in fields.items() if name in readers}

        return read

    def _left_out(self, name: str, place: str, known: Collection[str]) -> None:
        if len(self.notices) == _MOST_NOTICES:
            raise Unreadable(
                f"More than {_MOST_NOTICES} fields are not part of a fighter file, such as {quoted(name)}."
            )
        nearest = get_close_matches(name[:40].lower(), known, n=1)
        hint = f" Did you mean “{nearest[0]}”?" if nearest else ""
        self.notices.append(f"{_inside(place, name)} is not part of a fighter file, and was left out.{hint}")

    def _linked(self, build: Build) -> Build:
        """The build with each mention of a move as its key, where the file used one of its names."""
        keys = {pick.key for pick in build.maneuvers}
        named = {slug(pick.name): pick.key for pick in build.maneuvers if pick.name}

        def key(mention: str | None) -> str | None:
            if mention is None or mention in keys:
                return mention
            return self.names.find(mention, "maneuvers", "weapons") or named.get(mention, mention)

        return build.replace(
            maneuvers=[
                pick.replace(of=key(pick.of), parts=[part.replace(use=key(part.use)) for part in pick.parts])
                for pick in build.maneuvers
            ],
            advances=[bought.replace(maneuver=key(bought.maneuver), on=key(bought.on)) for bought in build.advances],
        )
