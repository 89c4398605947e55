"""The words with which sheets label things."""

import re
from collections.abc import Iterable
from typing import Literal

from campaigns.rulebook import Rulebook

from ..names import squashed
from .markup import QUOTATION

Section = Literal["moves", "traits", "foci", "motivation", "other"]

LEVEL = "power_level"
MOVE_NUMBERS = {
    "ap": ("AP", "action points"),
    "av": ("AV", "action value"),
    "damage": ("damage", "dmg", "dam"),
    "move": ("move", "mv"),
    "ki": ("ki", "ki cost", "chi"),
    "super": ("super", "super cost"),
    "size": ("size",),
}
FIELDS = {
    "name": ("name", "character", "character name", "fighter", "fighter name", "full name"),
    LEVEL: ("power level", "level", "PL", "lvl"),
    "groove": ("groove",),
    "motivation": ("motivation",),
    "foci": ("super foci", "foci", "super focus", "super focuses", "focuses"),
    "options": ("options",),
    "concept": ("concept",),
    "style": ("style", "fighting style"),
    "look": ("look", "looks", "description"),
    "history": ("history", "background", "backstory", "bio"),
    "age": ("age",),
    "home": ("home", "hometown", "birthplace"),
    "likes": ("likes",),
    "dislikes": ("dislikes",),
    "win_quote": ("win quote", "victory quote", "quote"),
}
_MOVE = r"(?:moves?|man[eo]+uv(?:er|re)s?|attacks?)"
_SECTIONS: dict[Section, str] = {
    "moves": rf"(?:(?:basic|special|super|support|ultimate)s?(?:and)?)*{_MOVE}(?:list)?|(?:basic|special|super)s"
    r"|special|combos|weapons?|combat(?:chart|cards?)?",
    "traits": r"(?:(?:support(?:traits)?|traits|skills?|edges?|flaws?|(?:story)?hooks?)(?:and)?)+",
    "foci": r"(?:super)?foci|superfocus(?:es)?",
    "motivation": r"motivation",
    "other": r"(?:(?:attributes|stats|statistics|techniques|proficiencies|derived(?:values|stats|traits)?)(?:and)?)+"
    r"|profile|history|background|notes|thrashfighter",
}


def section_named(text: str) -> Section | None:
    """The part of a sheet that a heading opens. A remark in brackets, such as the points spent, does not matter."""
    if len(text) > 60 or re.search(QUOTATION, text):
        return None
    word = squashed(re.sub(r"\([^()]*\)", "", text))
    return next((section for section, pattern in _SECTIONS.items() if re.fullmatch(pattern, word)), None)


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for any of these as whole words, the longest first."""
    words = sorted(set(spellings), key=lambda word: (-len(word), word))
    return r"(?<![^\W_])(?:" + "|".join(re.escape(word).replace(r"\ ", "[ _-]?") for word in words) + r")(?![^\W\d_])"


def index(spellings: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {squashed(word): id for id, words in spellings.items() for word in words}


def number_labels(rulebook: Rulebook) -> dict[str, tuple[str, ...]]:
    """Everything on a sheet that is a name and a number, by id."""
    entries = (*rulebook.attributes.values(), *rulebook.techniques.values(), *rulebook.derived.values())
    labels = {entry.id: (entry.id, entry.name, *entry.aliases) for entry in entries}
    return labels | {"super_limit": ("super limit", "max super"), LEVEL: FIELDS[LEVEL]}


def title(id: str) -> str:
    return id.upper() if id in ("ap", "av") else id.replace("_", " ").title()
