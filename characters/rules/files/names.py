"""Looking up catalogue ids by the names that people write."""

import re
import unicodedata

from campaigns.rulebook import SECTIONS, Rulebook

_NOT_A_WORD = re.compile(r"[\W_]+")


def slug(text: str) -> str:
    """Both “Ki  Blast” and “KI_BLAST” become “ki-blast”."""
    return _NOT_A_WORD.sub("-", unicodedata.normalize("NFKC", text).casefold()).strip("-") or text.strip()


def squashed(text: str) -> str:
    """Only the letters and digits, so that spacing, accents and punctuation cannot make two names differ."""
    return _NOT_A_WORD.sub("", unicodedata.normalize("NFKD", text).casefold())


class Names:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._ids: dict[str, dict[str, str]] = {}
        for section in SECTIONS:
            entries = rulebook.section(section).values()
            # Later spellings win: an id before a name, and a name before an alias.
            spellings = [(alias, entry.id) for entry in entries for alias in entry.aliases]
            spellings += [(entry.name, entry.id) for entry in entries]
            spellings += [(entry.id, entry.id) for entry in entries]
            self._ids[section] = {squashed(text) or text: id for text, id in spellings}
            self._ids[section] |= {entry.id: entry.id for entry in entries}

    def find(self, text: str, *sections: str) -> str | None:
        for spelling in (text, squashed(text)):
            for section in sections:
                if id := self._ids[section].get(spelling):
                    return id
        return None

    def id(self, text: str, *sections: str) -> str:
        """What the catalogue calls this. An unknown name is kept, for the review to point out."""
        return self.find(text, *sections) or slug(text)
