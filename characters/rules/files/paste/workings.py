"""A total with its working beside it: "11 (Force + Kick)", "5 4 + (Strength/2)", "(6 + 4)/2 = 5"."""

import re
from dataclasses import dataclass

from campaigns.rulebook import Rulebook

from .labels import MOVE_NUMBERS, any_of, number_labels

UNIT = any_of(word for words in MOVE_NUMBERS.values() for word in words)

_TOTAL = re.compile(r"[+−-]?\d{1,4}(?: ?/ ?\d{1,4})?")
_LINK = re.compile(r" ?=? ?")
_OPERATOR = re.compile(r"\S ?[-+−×*/÷]|½|\b(?:x|x\d+|or|half)\b", re.I)
_LONGEST = 120  # characters


@dataclass(frozen=True, slots=True)
class Worked:
    total: str  # as written, which may be "20/36"; empty if there is only a formula
    working: str
    end: int


class Workings:
    def __init__(self, rulebook: Rulebook) -> None:
        ranks = [word for words in number_labels(rulebook).values() for word in words]
        bonuses = [entry.name for entry in (*rulebook.traits.values(), *rulebook.upgrades.values())]
        word = any_of([*ranks, *bonuses, "base", "best", "weapon"])
        self._token = re.compile(
            r" ?(?:(?P<open>[(\[])|(?P<close>[)\]])|(?P<minus>[-−])"
            r"|(?P<operator>[+×*÷½]|/(?= ?\d)|x(?![^\W\d])|(?:or|half(?: of)?)\b)"
            rf"|(?P<word>{word}(?: skill| technique)?(?: \d{{1,3}}\b)?)"
            r"|(?P<number>\d{1,4}(?!\w|[.,]\d))|(?P<slash>/))",
            re.I,
        )

    def at(self, text: str, start: int) -> Worked | None:
        """The total and the working that begin here, in either order. One of them may be missing."""
        first = self._formula(text, start)
        if not first or _TOTAL.fullmatch(first):
            total = _TOTAL.match(text, start)
            if total is None or re.match(r"\w|[.,]\d", text[total.end() : total.end() + 2]):
                return None
            after = self._after_link(text, total.end())
            working = self._formula(text, after)
            if not working or _TOTAL.fullmatch(working):
                return Worked(total[0], "", total.end())
            return Worked(total[0], _unbracketed(working), after + len(working))
        end = start + len(first)
        if result := re.match(r" ?= ?(\d{1,4})\b| ?\((\d{1,4})\)", text[end : end + 10]):
            return Worked(result[1] or result[2], _unbracketed(first), end + result.end())
        return Worked("", _unbracketed(first), end) if re.search(r"[^\W\d]{2}", first) else None

    def _after_link(self, text: str, at: int) -> int:
        link = _LINK.match(text, at)
        return link.end() if link else at

    def _formula(self, text: str, start: int) -> str:
        """The longest sum that begins here. Outside brackets, a dash or a slash may just as well part two values."""
        at, end, depth, complete, has_word = start, start, 0, False, False
        while at - start < _LONGEST and (token := self._token.match(text, at)):
            kind = token.lastgroup
            if depth == 0 and (
                kind in ("close", "slash")
                or (kind == "minus" and not has_word)
                or (kind in ("open", "word", "number") and complete)
                or (kind == "operator" and at == start and token[0] == "+")
            ):
                break
            depth += (kind == "open") - (kind == "close")
            at, complete, has_word = token.end(), kind in ("word", "number", "close"), has_word or kind == "word"
            end = at if depth == 0 and complete else end
        return text[start:end] if _OPERATOR.search(text[start:end]) else ""


def _unbracketed(formula: str) -> str:
    inside = re.fullmatch(r"\(([^()]*)\)|\[([^\[\]]*)\]", formula.strip())
    return inside[1] or inside[2] if inside else formula.strip()
