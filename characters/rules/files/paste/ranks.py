"""Labelled numbers: "Agility: 6", "AGI 6", "Kick - 7", "Health 36"."""

import re

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES

from ..names import squashed
from ..text import Unreadable, quoted, whole_number
from .findings import Claim, Findings
from .labels import LEVEL, Section, any_of, index, number_labels, title

_BEFORE = re.compile(r"(?:^|[\t,;/·•(\[\"]| [-–—]|[.!?] )\s*$")
_AFTER = re.compile(r"$|[ \"']*(?:$|[\t,;/·•()\[\]]|[.!](?!\d)|[-–—] |and |& )")
_BETWEEN_NUMBERS = r"(?:[.,–-]| ?(?:[/+]|->|→|to|or) ?)"
_JOINS = re.compile(r"[\s,;/·•&]*(?:and )?", re.I)
_LABEL_BEFORE = re.compile(r":\s*$")
_WORD_BEFORE = re.compile(r"\b[A-Z][\w'’-]* $")


class Ranks:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        labels = number_labels(findings.rulebook)
        self._ids = index(labels)
        label = any_of(word for words in labels.values() for word in words)
        self._label = re.compile(rf" {label}", re.I)
        self._number_first = re.compile(rf"(\d+) ({label})(?: ?[,;/\t·] ?| |$)", re.I)
        self._pair = re.compile(
            rf"(?P<label>{label})(?: ?\([^()\d]{{1,20}}\))?"
            r"(?P<gap>(?:[ \t:=.…_\"'–—]|[,;](?! )|(?<![:=\t])(?<![:=\t] )-(?=\d)|-(?!\d))*)(?P<open>[(\[])?"
            rf"(?P<value>[+−-]?\d+(?:{_BETWEEN_NUMBERS}\d+)*)(?!\w|{_BETWEEN_NUMBERS}\d)(?(open)[)\]]?)"
            r"(?P<remark> ?\([^()]*\)| ?=[^\t,;]*)?",
            re.I,
        )

    def take(self, row: int, text: str, section: Section) -> str:
        """Read the row's numbers, and return what is left of it."""
        if not self._number_first.sub("", text).strip():
            text = self._number_first.sub(r"\2 \1, ", text)
        matches = [match for match in self._pair.finditer(text) if squashed(match["label"]) in self._ids]
        rest, at, seen, firm = "", 0, 0, True
        for match in matches:
            id, before, after = self._ids[squashed(match["label"])], text[seen : match.start()], text[match.end() :]
            seen = match.end()
            firm = firm if _JOINS.fullmatch(before) else bool(_BEFORE.search(before))
            is_labelled = bool(re.search(r"[:=\t]", match["gap"]))
            if not (is_labelled or _AFTER.match(after) or self._label.match(after)):
                continue  # "Will 3 rounds be enough?"
            if match["value"].startswith("+") and not is_labelled:
                continue  # a bonus or a purchase, not a rank
            if firm and self._take(row, id, match, section):
                rest += f"{text[at : match.start()]}\t{self._unread(id, match)}\t"
                at = match.end()
            elif not firm and self._is_plausible(id, match, before, alone=len(matches) == 1):
                self.findings.in_prose.append(Claim(row, id, whole_number(match["value"])))
        return rest + text[at:]

    def _take(self, row: int, id: str, match: re.Match[str], section: Section) -> bool:
        findings = self.findings
        if id not in (*ATTRIBUTES, *TECHNIQUES, LEVEL):
            value = whole_number(match["value"].split("/")[-1])  # of "30/36", the maximum
            if value is not None:
                findings.derived.append(Claim(row, id, value))
                findings.meanings[row].append(f"{title(id)} {value}")
            return value is not None
        value = whole_number(match["value"])
        if value is None:
            raise Unreadable(
                f"Line {findings.line(row)}: {title(id)} is {quoted(match['value'])}, not one whole number."
            )
        if section == "moves" and id in TECHNIQUES and findings.names.find(match["label"], "maneuvers"):
            findings.among_moves.append(Claim(row, squashed(match["label"]), value))
        else:
            findings.settle(Claim(row, id, value))
        return True

    def _unread(self, id: str, match: re.Match[str]) -> str:
        """A remark after a rank may matter, as in "6 (8 when angry)". After a derived value it is only the working."""
        remark = match["remark"] or ""
        names_the_level = id == LEVEL and self.findings.names.find(remark, "levels")
        return remark if id in (*ATTRIBUTES, *TECHNIQUES, LEVEL) and not names_the_level else ""

    def _is_plausible(self, id: str, match: re.Match[str], before: str, *, alone: bool) -> bool:
        """Whether a name and a number in a sentence could be a rank. "Flying Kick 11" could not."""
        if whole_number(match["value"]) is None or (alone and match["label"].islower() and ":" not in match["gap"]):
            return False
        if id in TECHNIQUES:
            return not _WORD_BEFORE.search(before) and (not alone or bool(_LABEL_BEFORE.search(before)))
        return id in ATTRIBUTES or (id == LEVEL and squashed(match["label"]) in ("powerlevel", "pl"))
