"""A move's numbers: "AP 3", "3 AP", "AV of 11 (Force + Kick)".

Each is swapped for one private-use character, so that the words of its working are not taken for moves or names.
"""

import re
from dataclasses import dataclass

from ..names import squashed
from ..text import whole_number
from .labels import MOVE_NUMBERS, index
from .markup import FIRST_NUMBER, NUMBER
from .workings import UNIT, Workings

_IDS = index(MOVE_NUMBERS)
_START = re.compile(
    rf"(?<!focus )(?P<label>{UNIT})(?: of| is| ?[:=])? ?"
    rf"|(?<![\w#/])(?<!no\. )(?P<number>[+−-]?\d{{1,4}}) ?(?P<unit>{UNIT})",
    re.I,
)
_LAST_UNIT = re.compile(rf" {UNIT}(?!(?: of| is| ?[:=])? ?[+−-]?\d)", re.I)


@dataclass(frozen=True, slots=True)
class MoveNumber:
    row: int
    id: str
    total: int | None  # None if there is only a formula
    working: str
    text: str  # all of it, as written


class MarkedRow:
    def __init__(self, row: int, text: str, workings: Workings | None) -> None:
        """With no `workings`, nothing is marked."""
        self.numbers: list[MoveNumber] = []
        self.text, done, at = "", 0, 0
        while workings and (match := _START.search(text, at)):
            total, working, at = match["number"], "", match.end()
            if match["label"]:
                worked = workings.at(text, at)
                if worked is None or "/" in worked.total or _LAST_UNIT.match(text, worked.end):
                    continue  # in "Big Move 3 AP" the number is the next label's
                total, working, at = worked.total, worked.working, worked.end
            if id := _IDS.get(squashed(match["label"] or match["unit"])):
                self.text += text[done : match.start()] + chr(FIRST_NUMBER + len(self.numbers))
                self.numbers.append(MoveNumber(row, id, whole_number(total), working, text[match.start() : at]))
                done = at
        self.text += text[done:]

    def number(self, mark: str) -> MoveNumber | None:
        return self.numbers[ord(mark) - FIRST_NUMBER] if re.fullmatch(NUMBER, mark) else None

    def as_written(self, text: str) -> str:
        return re.sub(NUMBER, lambda mark: self.numbers[ord(mark[0]) - FIRST_NUMBER].text, text)
