"""The kinds of homebrew that a GM can make, the blank entry that each starts from, and new ids."""

import re
import unicodedata
from collections.abc import Container, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from .book import read_entry
from .schema import Entry

# No id in the catalogue begins like this, so a later release cannot take over a table's homebrew.
_PREFIX = "house"
_LONGEST_SLUG = 40


@dataclass(frozen=True, slots=True)
class Blank:
    section: str
    noun: str
    hint: str
    start: Mapping[str, Any]

    @property
    def entry(self) -> Entry:
        return read_entry(self.section, _PREFIX, {"name": self.noun, "summary": self.hint, **self.start})


_ATTACK = {"tier": "special", "ap": 4, "av": "force + punch", "damage": "4 + strength/2", "move": 2}
_DEFENSE = {"tier": "support", "kind": "defense", "av": "finesse + evade", "move": 1, "effects": {"dodge": 1}}
_MOVEMENT = {"tier": "support", "kind": "movement", "ap": 1, "move": "3 + agility/2"}
_TEMPLATE = {"tier": "support", "kind": "template", "changes": [{}]}
_WEAPON = {"bought_as": "special", "least_strength": 3, "size": "large", "option": "weapons"}
BLANKS = {
    "attack": Blank("maneuvers", "attack", "A strike, a grapple or a Ki attack.", _ATTACK),
    "defense": Blank("maneuvers", "defence", "A new way to block or dodge.", _DEFENSE),
    "movement": Blank("maneuvers", "movement", "A dash, a jump or a vanishing act.", _MOVEMENT),
    "template": Blank("maneuvers", "template", "Added to another move as it is used.", _TEMPLATE),
    "upgrade": Blank("upgrades", "upgrade", "Bought once, for one maneuver.", {"changes": [{}]}),
    "weapon": Blank("weapons", "weapon", "For campaigns that have weapons.", _WEAPON),
    "edge": Blank("traits", "edge", "An advantage, in a fight or out of one.", {"kind": "edge"}),
    "flaw": Blank("traits", "flaw", "A weakness that pays for something else.", {"kind": "flaw"}),
    "skill": Blank("traits", "skill", "A bonus to checks in one field.", {"kind": "skill", "stacks": True, "bonus": 3}),
    "hook": Blank("traits", "story hook", "A thread for you to pull.", {"kind": "hook", "stacks": True}),
    "motivation": Blank("motivations", "motivation", "Another reason to fight.", {}),
    "groove": Blank("grooves", "groove", "A Super bar and free traits for everyone.", {}),
}


def new_id(name: str, taken: Container[str]) -> str:
    """An id has only Latin letters. A name with others gets a digest, so that it differs between campaigns too."""
    plain = unicodedata.normalize("NFKD", name).lower()
    words = re.findall(r"[a-z0-9]+", plain.encode("ascii", "ignore").decode()[:_LONGEST_SLUG])
    if not words or any(letter.isalnum() and not letter.isascii() for letter in plain):
        words.append(digest(plain))
    return unused_id("-".join((_PREFIX, *words)), taken)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:6]


def unused_id(stem: str, taken: Container[str]) -> str:
    id, count = stem, 1
    while id in taken:
        count += 1
        id = f"{stem}-{count}"
    return id
