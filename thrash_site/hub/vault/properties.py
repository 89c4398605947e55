"""The YAML at the top of a file, which Obsidian calls its properties."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import yaml

from characters.rules.files.text import printable

Properties = dict[str, list[str]]  # by their names in small letters. A single value is a list of one.

_FRONT_MATTER = re.compile(r"\s*---[^\S\n]*\n(.*?)^(?:---|\.\.\.)[^\S\n]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_DEEPEST = 8


class UnreadableProperties(Exception):
    pass


def split(text: str) -> tuple[str, str]:
    """The YAML, and the rest."""
    found = _FRONT_MATTER.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def read(front_matter: str) -> Properties:
    """Every value is read as text, so that a name such as “No” or “007” stays. A repeated name has all its values."""
    try:
        _check_shape(front_matter)
        loader = yaml.BaseLoader(front_matter)
        node = loader.get_single_node()
        if node is not None and not isinstance(node, yaml.MappingNode):
            raise UnreadableProperties("they are not lines of “name: value”")
        pairs = loader.construct_pairs(node, deep=True) if node else []
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        raise UnreadableProperties(f"line {mark.line + 2} is not YAML" if mark else "they are not plain YAML") from None
    found: Properties = {}
    for name, value in pairs:
        found.setdefault(_words(name).lower(), []).extend(_values(value))
    return found


def written(properties: Mapping[str, object]) -> str:
    """Without those that are empty."""
    given = {name: value for name, value in properties.items() if value not in ("", [], None)}
    return f"---\n{yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=10_000)}---\n"


def _check_shape(front_matter: str) -> None:
    """With references, a few lines can stand for gigabytes."""
    depth = 0
    for event in yaml.parse(front_matter, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
            raise yaml.YAMLError


def _values(value: Any) -> list[str]:
    is_list = isinstance(value, list) and not _is_link(value)
    return [words for each in (value if is_list else [value]) if (words := _words(each))]


def _is_link(value: Any) -> bool:
    """Without quotation marks, YAML takes `[[Name]]` for a list in a list."""
    return len(value) == 1 and isinstance(value[0], list) and not any(isinstance(each, list) for each in value[0])


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_words(name)}: {_words(each)}" for name, each in value.items())
    if isinstance(value, list):
        return f"[[{_words(value[0])}]]" if _is_link(value) else ", ".join(map(_words, value))
    return printable(unicodedata.normalize("NFC", value)).strip()
