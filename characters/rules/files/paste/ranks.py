"""Labelled numbers: "Agility: 6", "AGI 6", "Kick - 7", "Health 36"."""

import re

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES

from ..names import squashed
from ..reading import CurrentValue
from ..text import Unreadable, quoted, whole_number
from .findings import Claim, Findings
from .labels import LEVEL, Section, any_of, index, number_labels, title
from .workings import Workings

_BEFORE = re.compile(r"(?:^|[\t,;/·•(\[\"]| [-–—]|[.!?] )\s*$")
_AFTER = re.compile(r"$|[ \"']*(?:$|[\t,;/·•()\[\]]|[.!](?!\d)|[-–—] |and |[&ye] )")
_BETWEEN_NUMBERS = r"(?:[.,–-]| ?(?:[/+]|->|→|to|or) ?)"
_JOINS = re.compile(r"[\s,;/·•&]*(?:(?:and|[ye]) )?", re.I)
_LABEL_BEFORE = re.compile(r":\s*$")
_WORD_BEFORE = re.compile(r"\b[A-Z][\w'’-]{0,30} $")
_RANKS = (*ATTRIBUTES, *TECHNIQUES, LEVEL)
_POOLS = ("health", "ki", "super", "destiny")  # these rise and fall in play


class Ranks:
    def __init__(self, findings: Findings, workings: Workings) -> None:
        self.findings, self.workings = findings, workings
        labels = number_labels(findings.rulebook)
        self._ids = index(labels)
        label = any_of(word for words in labels.values() for word in words)
        derived = any_of(word for id, words in labels.items() if id not in _RANKS for word in words)
        self._derived = re.compile(rf"(?P<label>{derived})(?: ?[:=\t]| [-–—](?= ))? ?", re.I)
        self._label = re.compile(rf" {label}", re.I)
        self._number_first = re.compile(rf"(\d+) ({label})(?: ?[,;/\t·] ?| |$)", re.I)
        self._pair = re.compile(
            rf"(?P<current>\bcurrent )?(?P<label>{label})(?: ?\([^()\d]{{1,20}}\))?"
            r"(?P<gap>(?:[ \t:=.…_\"'–—]|[,;](?! )|(?<![:=\t])(?<![:=\t] )-(?=\d)|-(?!\d))*)(?P<open>[(\[])?"
            rf"(?P<value>[+−-]?\d+(?:{_BETWEEN_NUMBERS}\d+)*)(?!\w|{_BETWEEN_NUMBERS}\d)(?(open)[)\]]?)"
            r"(?P<remark> ?\([^()]*\)| ?=[^\t,;]*)?",
            re.I,
        )

    def take(self, row: int, text: str, section: Section) -> str:
        """Read the row's numbers, and return what is left of it."""
        if not self._number_first.sub("", text).strip():
            text = self._number_first.sub(r"\2 \1, ", text)
        text = self._without_workings(row, text)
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

    def _without_workings(self, row: int, text: str) -> str:
        """Derived values are worked out again, so only their totals matter."""
        kept, done, at = "", 0, 0
        while match := self._derived.search(text, at):
            at = match.end()
            if (worked := self.workings.at(text, at)) and worked.working:
                kept += text[done : match.start()] + (f"{match['label']}: {worked.total}" if worked.total else "")
                done = at = worked.end
                if not worked.total:
                    self.findings.meanings[row].append(f"How {match['label']} is worked out")
        return kept + text[done:]

    def _take_derived(self, row: int, id: str, match: re.Match[str]) -> bool:
        """Of "20/36", the first is what is left and the second the most."""
        findings = self.findings
        numbers = [whole_number(each) for each in match["value"].split("/")]
        if None in numbers or len(numbers) > (2 if id in _POOLS else 1) or (match["current"] and id not in _POOLS):
            return False
        now, most = (
            (*numbers, None)[:2] if len(numbers) == 2 or match["current"] or id == "destiny" else (None, *numbers)
        )
        if id == "super" and now is None:
            return False  # it could be either
        if now is not None:
            if findings.current.setdefault(id, CurrentValue(findings.line(row), id, now, most)).value != now:
                return False
            findings.meanings[row].append(f"Current {title(id)} {now}")
        if most is not None and id != "destiny":
            id = "super_limit" if id == "super" else id
            findings.derived.append(Claim(row, id, most))
            findings.meanings[row].append(f"{title(id)} {most}")
        return True

    def _take(self, row: int, id: str, match: re.Match[str], section: Section) -> bool:
        findings = self.findings
        if id not in _RANKS:
            return self._take_derived(row, id, match)
        value = whole_number(match["value"])
        if value is None:
            raise Unreadable(
                f"Line {findings.line(row)}: {title(id)} is {quoted(match['value'])}, not one whole number."
            )
        move = findings.names.find(match["label"], "maneuvers") or findings.names.find(id, "maneuvers")
        if section == "moves" and id in TECHNIQUES and move:
            findings.among_moves.append(Claim(row, move, value))
        else:
            findings.settle(Claim(row, id, value))
        return True

    def _unread(self, id: str, match: re.Match[str]) -> str:
        """A remark after a number may matter, as in "6 (8 when angry)"."""
        remark = match["remark"] or ""
        names_the_level = id == LEVEL and self.findings.names.find(remark, "levels")
        return "" if names_the_level else remark

    def _is_plausible(self, id: str, match: re.Match[str], before: str, *, alone: bool) -> bool:
        """Whether a name and a number in a sentence could be a rank. "Flying Kick 11" could not."""
        if whole_number(match["value"]) is None or (alone and match["label"].islower() and ":" not in match["gap"]):
            return False
        if id in TECHNIQUES:
            return not _WORD_BEFORE.search(before) and (not alone or bool(_LABEL_BEFORE.search(before)))
        return id in ATTRIBUTES or (id == LEVEL and squashed(match["label"]) in ("powerlevel", "pl"))
