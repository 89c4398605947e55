"""A list's row cut into phrases, each looked up in the catalogue and remembering the punctuation before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..names import squashed
from .findings import Findings
from .labels import Section
from .markup import QUOTATION

_JOINT = re.compile(rf'(->|[\t,;:()\[\]>→·•/&]|\+(?!\d)| [-–—] |(?<!no)\.(?!\d)|{QUOTATION}|"[^"]*")')
_CONNECTOR = re.compile(r"\b(with|of|and)\b", re.I)
_BASED_ON = re.compile(r"(.{1,60}?) (of) (.+)", re.I)
_COUNTED = re.compile(r"(?P<name>.*?) ?(?P<sign>no\. |#|\+|[x×] ?|ranks? |(?<!\S))(?P<count>\d{1,3})(?: ranks?)?", re.I)
_NEXT_ITEM = set(",;·•/&.") | {"and"}


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str  # as written
    joints: frozenset[str]  # the punctuation and linking words before it
    bracketed: bool
    is_quotation: bool
    section: str | None  # of the catalogue
    id: str
    sign: str
    count: int | None
    is_number: bool  # and nothing else

    @property
    def continues(self) -> bool:
        """Whether it says more about the item before it, rather than starting the next."""
        return self.bracketed or self.joints.isdisjoint(_NEXT_ITEM)


class Phrases:
    def __init__(self, findings: Findings, section: Section) -> None:
        self.document, self.names = findings.document, findings.names
        self.sections = ("maneuvers", "weapons", "upgrades", "traits")[:: -1 if section == "traits" else 1]

    def of(self, text: str) -> Iterator[Phrase]:
        joints: set[str] = set()
        depth = 0
        for piece in self._pieces(text):
            is_quotation = self.document.shown(piece)[0] in '“"'
            if _CONNECTOR.fullmatch(piece) or not re.search(rf"\w|{QUOTATION}", piece):
                depth = max(0, depth + (piece in ("(", "[")) - (piece in (")", "]")))
                joints.add(piece.lower())
                continue
            name, sign, count = (piece, "", None) if is_quotation or self._look_up(piece)[0] else _uncounted(piece)
            section, id = (None, "") if is_quotation else self._look_up(name)
            shown = self.document.unquoted(piece)
            yield Phrase(shown, frozenset(joints), depth > 0, is_quotation, section, id, sign, count, not name)
            joints = set()

    def _look_up(self, name: str) -> tuple[str | None, str]:
        name = self.document.unquoted(name)
        return next(((each, id) for each in self.sections if (id := self.names.find(name, each))), (None, ""))

    def _pieces(self, text: str) -> Iterator[str]:
        for piece in filter(None, (piece.strip(" ") for piece in _JOINT.split(text))):
            # "With", "of" and "and" link names, unless they are only words in the player's name for something.
            words = [word.strip(" ") for word in _CONNECTOR.split(piece) if word.strip(" ")]
            names = (_uncounted(word)[0] for word in words if not _CONNECTOR.fullmatch(word))
            if len(words) > 1 and piece[0] != '"' and all(not name or self._look_up(name)[0] for name in names):
                yield from words
            elif (based := _BASED_ON.fullmatch(piece)) and self._look_up(based[1])[0] == "maneuvers":
                yield from based.groups()  # "Mega-Attack of Comet"
            elif squashed(piece) != "appearance":  # as in "Appearance (Attractive)"
                yield piece


def _uncounted(words: str) -> tuple[str, str, int | None]:
    match = _COUNTED.fullmatch(words)
    return (match["name"], match["sign"].strip().lower(), int(match["count"])) if match else (words, "", None)
