"""A row cut into clauses and phrases. A phrase is looked up in the catalogue, and knows the marks before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...build import NAME_LENGTH
from ..names import squashed
from .findings import Findings
from .labels import Section
from .markup import NUMBER, QUOTATION
from .move_numbers import MarkedRow, MoveNumber

COPY = ("no.", "#")

_CLAUSE_END = re.compile(r'"[^"]*"|[()\[\]]|(?P<end>[\t;:=]| [-–—] |(?<!\bno)\.(?!\d))')
_JOINT = re.compile(
    rf'(->|[\t,;:()\[\]>→·•/&]|\+(?!\d)| [-–—] |(?<!\bno)\.(?!\d)|{QUOTATION}|{NUMBER}|"[^"]*")',
)
_CONNECTOR = re.compile(r"\b(with|of|and)\b", re.I)
_BASED_ON = re.compile(r"(.{1,60}?) (of) (.+)", re.I)
_COUNTED = re.compile(r"(?P<name>.*?) ?(?P<sign>no\. |#|\+|[x×] ?|ranks? |(?<!\S))(?P<count>\d{1,3})(?: ranks?)?", re.I)
_FILLER = re.compile(
    r"upgrades?|upgraded|(?:special|super|support|basic)(?: move| maneuver)?|skill|edge|flaw|hook|none|type|costs?",
    re.I,
)
_NEXT_ITEM = set(",;·•/&.") | {"and"}
_LONGEST_NAME = 6  # words


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str  # as written
    joints: frozenset[str]  # the punctuation and linking words before it
    bracketed: bool
    is_quotation: bool = False
    section: str | None = None  # of the catalogue
    id: str = ""
    sign: str = ""
    count: int | None = None
    is_count: bool = False  # and nothing else
    number: MoveNumber | None = None

    @property
    def continues(self) -> bool:
        """Whether it says more about the item before it, rather than starting the next."""
        return self.bracketed or self.joints.isdisjoint(_NEXT_ITEM)

    @property
    def is_unknown(self) -> bool:
        return not (self.section or self.number or self.is_quotation or (self.is_count and self.sign in COPY))

    @property
    def is_like_a_name(self) -> bool:
        """Short, with capitals or in quotation marks, and no sentence."""
        words = self.text.split()
        if not (0 < len(words) <= _LONGEST_NAME and len(self.text) <= NAME_LENGTH) or self.number:
            return False
        if self.is_quotation:
            return self.text[-1] not in ".?"
        return all(word[0].isalpha() and not word[0].islower() for word in (words[0], words[-1]))

    @property
    def is_prose(self) -> bool:
        return self.is_unknown and len(self.text.split()) > 2 and not self.is_like_a_name


def clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each sentence, cell, or side of a colon or dash, with the mark before it. Brackets are kept whole."""
    joint, start, depth = "", 0, 0
    for match in _CLAUSE_END.finditer(text):
        depth = 0 if match[0] == "\t" else max(0, depth + (match[0] in "([") - (match[0] in ")]"))
        if match["end"] and not depth:
            if clause := text[start : match.start()].strip():
                yield joint, clause
            joint, start = match[0].strip(" ").replace("=", ":"), match.end()
    if clause := text[start:].strip():
        yield joint, clause


class Phrases:
    def __init__(self, findings: Findings, row: MarkedRow, section: Section) -> None:
        self.findings, self.document, self.row = findings, findings.document, row
        self.sections = ("maneuvers", "weapons", "upgrades", "traits")[:: -1 if section == "traits" else 1]

    def of(self, joint: str, clause: str) -> Iterator[Phrase]:
        joints, depth = {joint} - {""}, 0
        for piece in self._pieces(clause):
            if number := self.row.number(piece):
                yield Phrase(number.text, frozenset(joints), depth > 0, number=number)
            elif _CONNECTOR.fullmatch(piece) or not re.search(rf"\w|{QUOTATION}", piece):
                depth = max(0, depth + (piece in ("(", "[")) - (piece in (")", "]")))
                joints.add(piece.lower())
                continue
            elif _FILLER.fullmatch(piece):
                continue
            else:
                yield self._phrase(piece, frozenset(joints), bracketed=depth > 0)
            joints = set()

    def _phrase(self, piece: str, joints: frozenset[str], *, bracketed: bool) -> Phrase:
        shown = self.row.as_written(piece)
        if self.document.shown(piece)[0] in '“"':
            return Phrase(self.document.unquoted(shown), joints, bracketed, is_quotation=True)
        name, sign, count = (piece, "", None) if self._look_up(piece)[0] else _uncounted(piece)
        section, id = self._look_up(name)
        return Phrase(self.document.unquoted(shown), joints, bracketed, False, section, id, sign, count, not name)

    def _look_up(self, name: str) -> tuple[str | None, str]:
        name = self.document.unquoted(name)
        for section in self.sections:
            if id := self.findings.names.find(name, section):
                return section, id
        id = self.findings.weapon_version(name)
        return "maneuvers" if id else None, id

    def _pieces(self, text: str) -> Iterator[str]:
        for piece in filter(None, (piece.strip(" ") for piece in _JOINT.split(text))):
            # "With", "of" and "and" link names, unless they are only words in the player's name for something.
            words = [word.strip(" ") for word in _CONNECTOR.split(piece) if word.strip(" ")]
            names = (_uncounted(word)[0] for word in words if not _CONNECTOR.fullmatch(word))
            if len(words) > 1 and piece[0] != '"' and all(not name or self._look_up(name)[0] for name in names):
                yield from words
            elif (based := _BASED_ON.fullmatch(piece)) and self.findings.kind(self._look_up(based[1])[1]) == "enhanced":
                yield from based.groups()  # "Mega-Attack of Comet"
            elif squashed(piece) != "appearance":  # as in "Appearance (Attractive)"
                yield piece


def _uncounted(words: str) -> tuple[str, str, int | None]:
    match = _COUNTED.fullmatch(words)
    return (match["name"], match["sign"].strip().lower(), int(match["count"])) if match else (words, "", None)
