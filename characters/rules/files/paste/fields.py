"""Labelled text: "Name: Mika", "Motivation: Competitor", "Super foci: Attack, Defense"."""

import re

from ..names import squashed
from ..needs import FILE_OPTIONS
from .findings import Claim, Findings
from .labels import FIELDS, LEVEL, any_of, index, number_labels, title
from .markup import QUOTATION

_IDS = index(FIELDS)
_LABEL = any_of(word for words in FIELDS.values() for word in words)
_FIELD = re.compile(rf'(?P<label>{_LABEL})"?(?: ?[:=][ \t]*|\t| [-–—] |[,;](?=\S))', re.I)
_REMARK = re.compile(rf"[(:.,]| [-–—] |{QUOTATION}")
_MOST_IN_A_ROW = 40  # labels; each may cost a search to the end of the row
_STORIES = ("look", "history")
_ONE_OF = {"groove": "grooves", "motivation": "motivations", LEVEL: "levels"}


class Fields:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        numbers = any_of(word for words in number_labels(findings.rulebook).values() for word in words)
        # A value runs to the end of its cell, or to the next label on the same line.
        self._next_label = re.compile(
            rf"\t| · |[,;/ ] ?(?:{_LABEL}|{numbers}) ?[:=]|[,;/] ?{numbers} \d| (?:power level|PL) \d", re.I
        )
        self._story: str | None = None

    def take(self, row: int, text: str) -> str:
        """Read the row's fields, and return what is left of it."""
        story, self._story = self._story, None
        if story and re.fullmatch(QUOTATION, text):
            self._write(row, story, text)  # a further paragraph
            return ""
        rest, at = "", 0
        for _ in range(_MOST_IN_A_ROW):
            if not (match := _FIELD.search(text, at)):
                break
            id = _IDS.get(squashed(match["label"]), "")
            before = text[at : match.start()]
            stop = None if id in _STORIES and "\t" not in text else self._next_label.search(text, match.end())
            end = stop.start() if stop else len(text)
            # "Player name: Sam" is not the fighter's name.
            stands_alone = not re.search(r"[^\W\d][ '’]?$", before) or id in ("motivation", "groove", "foci")
            left = self.read(row, id, text[match.end() : end]) if id and stands_alone else None
            end = match.end() if left is None else end
            rest += text[at:end] if left is None else f"{before}\t{left}\t"
            at = end
        return rest + text[at:]

    def read(self, row: int, id: str, value: str) -> str | None:
        """Take a field's value. Returns any part of it that meant nothing, or None if all of it did."""
        if not (value := value.strip(" ,;")):
            return None
        if id in _ONE_OF:
            return self._one_of(row, id, value)
        if id in ("foci", "options"):
            return self._foci(row, value) if id == "foci" else self._options(row, value)
        if id != "name":
            self._write(row, id, value)
        elif self.findings.value("name", name := self.findings.document.unquoted(value)) == name:
            self.findings.settle(Claim(row, "name", name))
        else:
            return None  # a rival's, perhaps; a second fighter would also contradict the first one's ranks
        return ""

    def _write(self, row: int, id: str, value: str) -> None:
        profile, text = self.findings.profile, self.findings.document.unquoted(value)
        profile[id] = f"{profile[id]}\n\n{text}" if profile.get(id, text) != text else text
        self.findings.meanings[row].append(title(id))
        self._story = id

    def _one_of(self, row: int, id: str, value: str) -> str | None:
        findings = self.findings
        if id == LEVEL and re.search(r"\d", value):
            return None  # a number, and read with the others
        remark = _REMARK.search(value, 1)
        first, note = (value[: remark.start()], value[remark.start() :]) if remark else (value, "")
        found = findings.names.find(findings.document.unquoted(first), _ONE_OF[id])
        if found is None:
            return None
        findings.settle(Claim(row, id, int(found) if id == LEVEL else found))
        if id == "motivation" and (note := findings.document.unquoted(note.strip(" ():.,-–—"))):
            findings.settled.setdefault("motivation_note", Claim(row, "motivation_note", note))
            return ""
        return note

    def _foci(self, row: int, value: str) -> str | None:
        findings, unknown = self.findings, []
        items = [item.strip(" .") for item in re.split(r"[,;/&+]| and ", value) if item.strip(" .")]
        for item in items:
            name, twice = re.subn(r" ?\(?(?:[x×] ?2|twice)\)?$", "", item, flags=re.I)
            if id := findings.names.find(findings.document.unquoted(name), "foci"):
                findings.foci += [id] * (1 + twice)
                findings.meanings[row].append(f"{findings.rulebook.foci[id].name} focus{' ×2' * twice}")
            else:
                unknown.append(item)
        return None if unknown == items else ", ".join(unknown)

    def _options(self, row: int, value: str) -> str | None:
        known = {squashed(id): id for id in FILE_OPTIONS}
        items = [squashed(item) for item in value.split(",")]
        if not all(item in known for item in items):
            return None
        self.findings.options += [known[item] for item in items]
        self.findings.meanings[row].append(f"Options: {value}")
        return ""
