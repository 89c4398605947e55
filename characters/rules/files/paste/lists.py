"""Moves and traits: "Comet (Ki Blast, Homing)", "Combo: Punch > Kick", "Body Hardening x2, Spot"."""

import re

from campaigns.rulebook.schema import Maneuver

from ...build import NAME_LENGTH, NOTE_LENGTH
from ..names import squashed
from ..text import whole_number
from .findings import Claim, Findings, FoundMove, FoundTrait
from .labels import MOVE_NUMBERS, Section, any_of, index, title
from .phrases import Phrase, Phrases

_NUMBER_IDS = index(MOVE_NUMBERS)
_UNIT = any_of(word for words in MOVE_NUMBERS.values() for word in words)
_VALUE = r"[+−-]?\d{1,4}(?!\d)"
_MOVE_NUMBER = re.compile(
    rf"(?<!focus )(?P<label>{_UNIT}) ?[:=]? ?(?P<value>{_VALUE})(?! {_UNIT}(?! ?[:=]? ?{_VALUE}))"
    rf"|(?<![\w#])(?<!no\. )(?P<number>{_VALUE}) ?(?P<unit>{_UNIT})",
    re.I,
)
_WORKED_OUT = re.compile(r"\.? Effects: .*")
_COPY = ("no.", "#")
_LONGEST_NAME = 6  # words
_FILLER = re.compile(r"upgrades?|upgraded|special|super|support|basic|skill|edge|flaw|hook|none", re.I)


def take_items(findings: Findings, row: int, text: str, section: Section, *, charted: bool) -> str | None:
    """Read a row as a list, and return what is left of it; or None if it is no list.

    With `charted`, it must be a move with its numbers.
    """
    numbers = []
    if charted:
        for match in _MOVE_NUMBER.finditer(text := _WORKED_OUT.sub("", text)):
            if id := _NUMBER_IDS.get(squashed(match["label"] or match["unit"])):
                numbers.append(Claim(row, id, whole_number(match["value"] or match["number"])))
        if all(claim.id in ("ki", "super", "size") for claim in numbers):
            return None
        text = _MOVE_NUMBER.sub(" ", text)
    items = _Items(findings)
    for phrase in Phrases(findings, section).of(text):
        items.add(phrase)
    unread = items.finish()
    in_a_list = charted or section in ("moves", "traits")
    if not (items.moves or (items.traits and not charted)) or (unread and not in_a_list):
        return None
    if charted and re.search(r"(?<![#+x×])(?<!no\. )\b\d", text) and items.moves[0].id in findings.rulebook.techniques:
        return None  # "Punch 4, Kick 6, AP 3" is a list of ranks
    if len(items.moves) == 1:
        items.moves[0].numbers = numbers
    else:  # there is no telling whose they are
        unread += [f"{title(claim.id)} {claim.value}" for claim in numbers]
    for move in items.moves:
        findings.add_move(row, move)
    for trait in items.traits:
        findings.add_trait(row, trait)
    return ", ".join(unread)


class _Items:
    """Goes through one row's phrases, giving each to the move or trait that it belongs to."""

    def __init__(self, findings: Findings) -> None:
        self.rulebook = findings.rulebook
        self.moves: list[FoundMove] = []
        self.traits: list[FoundTrait] = []
        self._unread: list[str] = []
        self._current: FoundMove | FoundTrait | None = None
        self._name: str | None = None  # unknown words that may turn out to be the name of the next move
        self._in_parts = False

    def finish(self) -> list[str]:
        self._drop_name()
        return self._unread

    def _drop_name(self) -> None:
        self._unread += [self._name] if self._name else []
        self._name = None

    def add(self, phrase: Phrase) -> None:
        current = self._current
        if _FILLER.fullmatch(phrase.text) and not phrase.is_quotation:
            return
        if isinstance(current, FoundTrait) and self._add_to_trait(current, phrase):
            return
        if isinstance(current, FoundMove) and self._add_to_move(current, phrase):
            return
        if phrase.section in ("maneuvers", "weapons"):
            name, self._name = (self._name, None) if phrase.continues else (None, self._name)
            self._current, self._in_parts = _mention(phrase), False
            self._current.name = name or ""
            self.moves.append(self._current)
            self._drop_name()
            self._unread += [phrase.text] if phrase.count is not None and phrase.sign not in _COPY else []
        elif phrase.section == "traits" and not (self._name and phrase.continues):
            self._drop_name()
            self._current = FoundTrait(phrase.id)
            self.traits.append(self._current)
            self._count(self._current, phrase)
        else:
            self._drop_name()
            self._current = current if phrase.continues else None
            if phrase.is_quotation or (len(phrase.text) <= NAME_LENGTH and len(phrase.text.split()) <= _LONGEST_NAME):
                self._name = phrase.text
            else:
                self._unread.append(phrase.text)

    def _count(self, trait: FoundTrait, phrase: Phrase) -> None:
        """A number with a plus is the bonus that the ranks give."""
        if phrase.count is None:
            return
        each = self.rulebook.traits[trait.id].bonus if phrase.sign == "+" else 1
        ranks = phrase.count // each if each > 0 and phrase.count % each == 0 else 0
        if ranks and trait.ranks in (None, ranks):
            trait.ranks = ranks
        else:
            self._unread.append(phrase.text)

    def _add_to_trait(self, trait: FoundTrait, phrase: Phrase) -> bool:
        is_next_cell = "\t" in phrase.joints and phrase.section is not None
        is_mid_note = trait.note and not phrase.section and ")" not in phrase.joints  # past a comma of its own
        if phrase.is_number:
            self._count(trait, phrase)
        elif is_next_cell or not (phrase.continues or is_mid_note):
            return False
        elif len(note := f"{trait.note}, {phrase.text}".removeprefix(", ")) <= NOTE_LENGTH:
            trait.note = note
        else:
            self._unread.append(phrase.text)
        return True

    def _add_to_move(self, move: FoundMove, phrase: Phrase) -> bool:
        entry = self.rulebook.maneuvers.get(move.id)
        kind = entry.kind if entry else "attack"
        if phrase.is_number and phrase.sign in _COPY:
            last = move.parts[-1][0] if move.parts else move.of or move
            if isinstance(last, FoundMove):
                last.copy = phrase.count or 1
        elif kind == "combo" and self._add_to_combo(move, phrase):
            pass
        elif phrase.section == "upgrades":
            if not (entry and phrase.joints.isdisjoint({"with", "+"}) and self._only_describes(entry, phrase.id)):
                move.upgrades.append(phrase.id)
        elif not phrase.continues:
            return False
        elif kind == "enhanced" and not move.of and (phrase.section or move.name or "of" in phrase.joints):
            move.of = _mention(phrase) if phrase.section else phrase.text
        elif phrase.section == "weapons" and entry and (phrase.bracketed or "with" in phrase.joints):
            move.weapon = phrase.id
        elif not (phrase.section or move.name) and (phrase.is_quotation or _could_be_a_name(phrase)):
            move.name = phrase.text
        else:
            return False
        return True

    def _add_to_combo(self, combo: FoundMove, phrase: Phrase) -> bool:
        entry = self.rulebook.maneuvers.get(phrase.id) if phrase.section == "maneuvers" else None
        upgrade = self.rulebook.upgrades.get(phrase.id) if phrase.section == "upgrades" else None
        if combo.parts and ((entry and entry.kind == "template") or (upgrade and upgrade.per_use and phrase.continues)):
            combo.parts[-1][1].append(phrase.id)
            return True
        opens = not phrase.joints.isdisjoint(":\t(-–—")
        self._in_parts = (self._in_parts and phrase.joints.isdisjoint(";)")) or opens
        if not self._in_parts or phrase.is_number or phrase.section not in (None, "maneuvers", "weapons"):
            return False
        if not (phrase.section or combo.name or combo.parts or ":" in phrase.joints):
            return False  # its name, then
        times = phrase.count if phrase.count and phrase.sign in ("x", "×") else 1
        combo.parts += [(_mention(phrase) if phrase.section else phrase.text, []) for _ in range(times)]
        return True

    def _only_describes(self, entry: Maneuver, upgrade: str) -> bool:
        """In "Sweep (knock-down)" the words say what any Sweep does, and are no upgrade."""
        effects = self.rulebook.upgrades[upgrade].changes[0].effects
        return bool(effects) and effects.keys() <= entry.effects.keys()


def _mention(phrase: Phrase) -> FoundMove:
    return FoundMove(phrase.id, copy=phrase.count if phrase.count and phrase.sign in _COPY else 1)


def _could_be_a_name(phrase: Phrase) -> bool:
    """Names have capitals, which tells "Hurl (Air Freight)" from "Hurl (he loves this one)"."""
    words = phrase.text.split()
    is_short = len(phrase.text) <= NAME_LENGTH and 0 < len(words) <= _LONGEST_NAME
    return is_short and words[0].istitle() and words[-1].istitle() and "\t" not in phrase.joints
