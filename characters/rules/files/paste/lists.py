"""Which rows hold moves and traits. A move's entry may run over several."""

import re
from dataclasses import replace

from .findings import Findings, FoundMove
from .items import Items
from .labels import Section
from .markup import NUMBER
from .move_numbers import MarkedRow
from .phrases import clauses
from .workings import Workings

DETAIL = re.compile(r"(?:upgrades?|type|costs?|range|technique|description|effects?) ?[:\t]", re.I)

_DESCRIPTION = re.compile(r"description ?[:\t]", re.I)
_EFFECTS = re.compile(r"(?:^|\.? )(Effects: .*)")
_OPENS_WITH_A_NUMBER = re.compile(rf"\(?{NUMBER}")
_OPENS_WITH_A_RANK = re.compile(r"([^\W\d]+)[ \t:=(–—-]*\d")
_LONGEST_ENTRY = 20  # rows
_TELLING = {"ap", "av", "damage"}  # a fighter has Ki and Super too


class Lists:
    def __init__(self, findings: Findings, workings: Workings) -> None:
        self.findings, self.workings = findings, workings
        self._last: tuple[int, int, FoundMove] | None = None  # the latest entry, with its first and last rows

    def move_above(self, row: int) -> FoundMove | None:
        if self._last is None:
            return None
        first, last, move = self._last
        return move if last == row - 1 and row - first < _LONGEST_ENTRY else None

    def take_entry(self, row: int, text: str, section: Section) -> str | None:
        """Read a row that is about a move, and return what is left of it; or None if it is not evidently that.

        No rank is looked for in such a row.
        """
        text, effects, *_ = (*_EFFECTS.split(text, maxsplit=1), "")
        marked = MarkedRow(row, text, self.workings)
        rank = _OPENS_WITH_A_RANK.match(marked.text)
        if (rank and self.findings.is_label(rank[1])) or (section == "notes" and len(marked.numbers) < 2):
            return None  # "Punch 4, Kick 6, AP 3"
        above = self.move_above(row)
        prose = []
        goes_on = above and self._goes_on(above, marked, effects)
        if not (goes_on or marked.numbers or section == "moves"):
            return None
        if above and (described := _DESCRIPTION.match(text)):
            marked, prose = MarkedRow(row, "", None), [text[described.end() :].strip()]
        start = replace(above, numbers=[], upgrades=[], parts=[]) if above and goes_on else None
        items = Items(self.findings, marked, section, start)
        items.unread += prose
        if not items.moves or not (goes_on or self._is_entry(items, marked, section)):
            if section == "moves" and len(items.moves) == 1 and items.moves[0].name == text.strip(" :"):
                self._last = (row, row, items.moves[0])  # its numbers may follow
            return None
        first_row = self._last[0] if self._last and goes_on else row
        move = items.moves[-1]
        if effects and move.id:
            move.effects = (row, effects)
        elif effects:
            items.unread.append(effects)
        if len(items.moves) == 1:
            if goes_on and above and not above.id:
                move.numbers[:0] = above.numbers
            self._last = (first_row, row, move)
            if not move.id and _TELLING & {number.id for number in move.numbers}:
                self.findings.add_unknown_move(first_row, row, move, items.unread)
                return ""
        return self._keep(row, items)

    def take_list(self, row: int, text: str, section: Section) -> str | None:
        """Read a row as a list, and return what is left of it; or None if it is no list."""
        if section == "notes":
            return None
        items = Items(self.findings, MarkedRow(row, text, None), section)
        known = [move for move in items.moves if move.id]
        is_all_known = not items.unread and len(known) == len(items.moves)
        if not (known or items.traits) or not (is_all_known or section in ("moves", "traits")):
            return None
        if len(items.moves) == 1 and not items.traits:
            self._last = (row, row, items.moves[0])
        return self._keep(row, items)

    def _goes_on(self, above: FoundMove, marked: MarkedRow, effects: str) -> bool:
        if DETAIL.match(marked.text) or (effects and not marked.text):
            return True
        if not _OPENS_WITH_A_NUMBER.match(marked.text):
            return False
        return bool(above.numbers or {number.id for number in marked.numbers} - {"ki", "super"})

    def _is_entry(self, items: Items, marked: MarkedRow, section: Section) -> bool:
        first = items.moves[0]
        head = next(clauses(marked.text))[1]
        if first.id:
            opens_the_row = not items.unread or not head.startswith(items.unread[0]) or section == "moves"
            if self.findings.names.find(first.id, "techniques") and not first.name:
                return opens_the_row and bool({number.id for number in first.numbers} - {"ki", "super"})
            return opens_the_row and (section == "moves" or any(move.numbers for move in items.moves))
        if any(move.id and move.numbers for move in items.moves):
            return True
        telling = _TELLING & {number.id for number in first.numbers}
        is_set_apart = not re.search(rf"\w {NUMBER}", head)  # unlike "Max AP 6"
        is_enough = len(telling) > 1 or bool(telling and section == "moves" and is_set_apart)
        return is_enough and (first.is_quoted or self.findings.document.unquoted(head).startswith(first.name))

    def _keep(self, row: int, items: Items) -> str:
        unknown = []
        for move in items.moves:
            if move.id:
                self.findings.add_move(row, move)
            elif _TELLING & {number.id for number in move.numbers}:
                self.findings.add_unknown_move(row, row, move, [])
            else:
                unknown += [move.name, *(number.text for number in move.numbers)]
        for trait in items.traits:
            self.findings.add_trait(row, trait)
        return ", ".join((*unknown, *items.unread))
