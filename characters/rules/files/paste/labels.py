"""The words with which sheets label things. Most are in labels.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from importlib.resources import files
from typing import Literal

from campaigns.rulebook import Rulebook

from ..names import squashed
from .markup import QUOTATION

Section = Literal["moves", "traits", "foci", "motivation", "notes", "other"]

LEVEL = "power_level"

_LANGUAGES = tomllib.loads(files(__package__).joinpath("labels.toml").read_text("utf-8"))
_CAPITALS = _LANGUAGES.pop("capitals")


def _in_every_language(table: str) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for language in _LANGUAGES.values():
        for id, words in language[table].items():
            found[id] = (*found.get(id, ()), *words)
    return found


def index(spellings: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {squashed(word): id for id, words in spellings.items() for word in words}


FIELDS = _in_every_language("fields")
MOVE_NUMBERS = _in_every_language("move_numbers")
_NUMBERS = _in_every_language("numbers")
_HEADINGS = index(_in_every_language("headings"))
_MOVE = r"(?:moves?|man[eo]+uv(?:er|re)s?|attacks?)"
_SECTIONS: dict[Section, str] = {
    "moves": rf"(?:(?:basic|special|super|support|ultimate|defensive|offensive|movement|ki|other)s?(?:and)?)*{_MOVE}"
    r"(?:list)?|(?:basic|special|super)s|special|combos|weapons?|combat(?:chart|cards?)?",
    "traits": r"(?:(?:support(?:traits)?|traits|skills?|edges?|flaws?|(?:story)?hooks?)(?:and)?)+",
    "foci": r"(?:super)?foci|superfocus(?:es)?",
    "motivation": r"motivation",
    "notes": r"(?:session|gm|player)notes",
    "other": r"(?:(?:(?:primary|secondary|derived|combat)?(?:attributes|stats|statistics|values)|techniques"
    r"|proficiencies|derived(?:traits)?|secondary(?:traits)?)(?:and)?)+|(?:basic|personal|general)info(?:rmation)?",
}


def section_named(text: str) -> Section | None:
    """The part of a sheet that a heading opens. Its number, or a remark in brackets, does not matter."""
    if len(text) > 60 or re.search(QUOTATION, text):
        return None
    word = squashed(re.sub(r"\([^()]*\)|^[\d.]+ ", "", text))
    matching = (
        each for each, pattern in _SECTIONS.items() if _HEADINGS.get(word) == each or re.fullmatch(pattern, word)
    )
    return next(matching, None)


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for any of these as whole words, with or without their accents, the longest first."""
    words = {form for word in spellings for form in (word, _unaccented(word))}
    patterns = (
        f"(?-i:{word})" if word in _CAPITALS else re.escape(word).replace(r"\ ", "[ _-]?")
        for word in sorted(words, key=lambda word: (-len(word), word))
    )
    return rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W\d_])"


def _unaccented(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def number_labels(rulebook: Rulebook) -> dict[str, tuple[str, ...]]:
    """Everything on a sheet that is a name and a number, by id."""
    entries = (*rulebook.attributes.values(), *rulebook.techniques.values(), *rulebook.derived.values())
    labels = {entry.id: (entry.id, entry.name, *entry.aliases, *_NUMBERS.get(entry.id, ())) for entry in entries}
    return _NUMBERS | labels | {LEVEL: FIELDS[LEVEL]}


def title(id: str) -> str:
    return id.upper() if id in ("ap", "av") else id.replace("_", " ").title()
