"""The moves and traits of one row: "Comet (Ki Blast, Homing)", "Combo: Punch > Kick", "Body Hardening x2, Spot".

A move gets a name of the player's only from quotation marks beside it, or from the form "Comet (Ki Blast)". What
follows a move after a colon, a dash or a full stop is taken clause by clause, and only if all of the clause is known.
"""

import re
from collections.abc import Sequence

from ...build import MOST_PARTS, NAME_LENGTH, NOTE_LENGTH
from .findings import Findings, FoundMove, FoundTrait
from .labels import Section, section_named
from .markup import NUMBER
from .move_numbers import MarkedRow, MoveNumber
from .phrases import COPY, Phrase, Phrases, clauses

_MOVES = ("maneuvers", "weapons")
_ONLY_NUMBERS = re.compile(rf"(?:^|[,(])(?: ?{NUMBER})+ ?(?:\)|(?=[,(])|$)")


class Items:
    def __init__(self, findings: Findings, row: MarkedRow, section: Section, above: FoundMove | None = None) -> None:
        """`above` is the move of an earlier row, if this one goes on about it."""
        self.findings, self.row, self.section = findings, row, section
        self.moves: list[FoundMove] = [above] if above else []  # with any that the catalogue lacks
        self.traits: list[FoundTrait] = []
        self.unread: list[str] = []
        self._current: FoundMove | FoundTrait | None = above
        self._in_parts = self._after_prose = False
        phrases = Phrases(findings, row, section)
        for joint, clause in clauses(row.text):
            self._read_clause(joint, clause, list(phrases.of(joint, clause)))

    def _read_clause(self, joint: str, clause: str, phrases: Sequence[Phrase]) -> None:
        move = self._current
        if isinstance(move, FoundMove) and self._is_description(move, joint, phrases):
            self._describe(move, clause)
            self._after_prose = True
            return
        self._after_prose = False
        for at, phrase in enumerate(phrases):
            if not self._add(phrase, phrases):
                self.unread += [each.text for each in phrases[at:]]
                self._current = None
                return

    def _is_description(self, move: FoundMove, joint: str, phrases: Sequence[Phrase]) -> bool:
        if not phrases or all(phrase.number for phrase in phrases):
            return False
        if (self._after_prose and joint != "\t") or any(phrase.is_prose for phrase in phrases):
            return True
        if not move.id:  # "Comet: Ki Blast, Homing" has a move in it, and "Wink: Kick" only its technique
            return phrases[0].section not in _MOVES or self._is_technique(phrases[0]) or len(self.moves) > 1
        kind = self.findings.kind(move.id)
        if joint not in ".;" and ((kind == "combo" and not move.parts) or (kind == "enhanced" and not move.of)):
            return False
        if any(phrase.section in ("maneuvers", "traits") and not phrase.bracketed for phrase in phrases):
            is_a_list = joint == ";" or (joint in ("\t", ".") and not self.row.numbers)
            return not is_a_list or phrases[0].is_unknown
        return any(phrase.is_unknown or (phrase.is_quotation and not phrase.is_like_a_name) for phrase in phrases)

    def _describe(self, move: FoundMove, clause: str) -> None:
        """Of a description, only numbers that stand by themselves are taken."""

        def take(match: re.Match[str]) -> str:
            for number in filter(None, map(self.row.number, match[0])):
                self._add_number(move, number)
            return "(" if match[0].startswith("(") and not match[0].endswith(")") else ""

        if rest := self.row.as_written(_ONLY_NUMBERS.sub(take, clause)).strip(" ,"):
            self.unread.append(rest)

    def _add(self, phrase: Phrase, clause: Sequence[Phrase]) -> bool:
        """Give the phrase to whatever it belongs to. False if prose begins with it."""
        current = self._current
        if isinstance(current, FoundTrait) and self._add_to_trait(current, phrase):
            return True
        if isinstance(current, FoundMove) and self._add_to_move(current, phrase, clause):
            return True
        if phrase.is_prose and not phrase.bracketed and not (self.section == "traits" and self.traits):
            return False
        if phrase.bracketed and current:
            self.unread.append(phrase.text)
        elif phrase.section in _MOVES:
            self._begin_move(phrase)
        elif phrase.section == "traits":
            self._current = FoundTrait(phrase.id)
            self.traits.append(self._current)
            self._count(self._current, phrase)
        elif not (phrase.section or (current and phrase.continues)) and self._is_a_name(phrase):
            self._current = FoundMove("", name=phrase.text, is_quoted=phrase.is_quotation)
            self.moves.append(self._current)
        else:
            self.unread.append(phrase.text)
            self._current = current if phrase.continues else None
        return True

    def _is_a_name(self, phrase: Phrase) -> bool:
        if phrase.is_quotation:
            return 0 < len(phrase.text) <= NAME_LENGTH
        return phrase.is_like_a_name and not (section_named(phrase.text) or self.findings.is_label(phrase.text))

    def _is_technique(self, phrase: Phrase) -> bool:
        return bool(self.findings.names.find(phrase.text, "techniques"))

    def _begin_move(self, phrase: Phrase) -> FoundMove:
        move = _mention(phrase)
        self._current, self._in_parts = move, False
        self.moves.append(move)
        if phrase.count is not None and phrase.sign not in COPY:
            self.unread.append(phrase.text)
        return move

    def _count(self, trait: FoundTrait, phrase: Phrase) -> None:
        """A number with a plus is the bonus that the ranks give."""
        if phrase.count is None:
            return
        each = self.findings.rulebook.traits[trait.id].bonus if phrase.sign == "+" else 1
        ranks = phrase.count // each if each > 0 and phrase.count % each == 0 else 0
        if ranks and trait.ranks in (None, ranks):
            trait.ranks = ranks
        else:
            self.unread.append(phrase.text)

    def _add_to_trait(self, trait: FoundTrait, phrase: Phrase) -> bool:
        is_next_cell = "\t" in phrase.joints and phrase.section is not None
        is_mid_note = trait.note and not phrase.section and ")" not in phrase.joints  # past a comma of its own
        if phrase.is_count:
            self._count(trait, phrase)
        elif is_next_cell or not (phrase.continues or is_mid_note):
            return False
        elif len(note := f"{trait.note}, {phrase.text}".removeprefix(", ")) <= NOTE_LENGTH:
            trait.note = note
        else:
            self.unread.append(phrase.text)
        return True

    def _add_number(self, move: FoundMove, number: MoveNumber) -> None:
        if any(other.id == number.id for other in move.numbers):
            self.unread.append(number.text)
        else:
            move.numbers.append(number)

    def _add_to_move(self, move: FoundMove, phrase: Phrase, clause: Sequence[Phrase]) -> bool:
        kind = self.findings.kind(move.id)
        if phrase.number:
            self._add_number(move, phrase.number)
        elif not move.id:
            return self._identify(move, phrase, clause)
        elif phrase.is_count and phrase.sign in COPY:
            last = move.parts[-1][0] if move.parts else move.of or move
            if isinstance(last, FoundMove):
                last.copy = phrase.count or 1
        elif kind == "combo" and self._add_to_combo(move, phrase):
            pass
        elif phrase.section == "upgrades":
            self._add_upgrade(move, phrase)
        elif not phrase.continues:
            return False
        elif kind == "enhanced" and not move.of and self._is_enlarged(phrase):
            move.of = _mention(phrase) if phrase.section else phrase.text
        elif phrase.section == "weapons" and kind and (phrase.bracketed or "with" in phrase.joints):
            move.weapon = phrase.id
        elif phrase.is_quotation and not move.name and self._is_a_name(phrase) and self._is_beside(move, phrase):
            move.name = phrase.text
        else:
            return False
        return True

    def _is_beside(self, move: FoundMove, quotation: Phrase) -> bool:
        """A quotation after a move's numbers is more likely what the fighter shouts."""
        return not move.numbers or "\t" in quotation.joints

    def _identify(self, unknown: FoundMove, phrase: Phrase, clause: Sequence[Phrase]) -> bool:
        """Unknown words may turn out to stand before a move of the catalogue, as its name or as something else."""
        if phrase.section not in _MOVES or not phrase.continues:
            return False
        if not unknown.is_quoted and phrase.bracketed and not self._fills_its_brackets(phrase, clause):
            return False
        self.moves.pop()
        move = self._begin_move(phrase)
        move.numbers = unknown.numbers
        if unknown.is_quoted or phrase.bracketed:
            move.name = unknown.name
        else:
            self.unread.append(unknown.name)
        return True

    def _fills_its_brackets(self, move: Phrase, clause: Sequence[Phrase]) -> bool:
        """Whether the brackets hold this move and only what a move can have. "(Kick)" may be just a technique."""
        if self._is_technique(move) or move.joints.isdisjoint("(["):
            return False
        if self.findings.kind(move.id) in ("combo", "enhanced"):
            return True
        start = next(at for at, each in enumerate(clause) if each is move)
        for phrase in clause[start + 1 :]:
            if not phrase.bracketed or not phrase.joints.isdisjoint(")]"):
                break
            if not (phrase.number or phrase.section in ("upgrades", "weapons")):
                return False
        return True

    def _is_enlarged(self, phrase: Phrase) -> bool:
        """Whether the phrase says which move a Mega-Attack or the like is of."""
        is_a_moves_name = phrase.joints and any(other.name == phrase.text for other in self.findings.moves)
        return bool(phrase.section in _MOVES or "of" in phrase.joints or is_a_moves_name)

    def _add_upgrade(self, move: FoundMove, phrase: Phrase) -> None:
        """In "Sweep (knock-down)" the words say what any Sweep does, and are no upgrade."""
        entry = self.findings.maneuver(move.id)
        effects = self.findings.rulebook.upgrades[phrase.id].changes[0].effects
        has_it_anyway = entry and effects and effects.keys() <= entry.effects.keys()
        if not (has_it_anyway and phrase.joints.isdisjoint({"with", "+"})):
            move.upgrades.append(phrase.id)
        if phrase.count is not None:
            self.unread.append(phrase.text)

    def _add_to_combo(self, combo: FoundMove, phrase: Phrase) -> bool:
        is_template = phrase.section == "maneuvers" and self.findings.kind(phrase.id) == "template"
        upgrade = self.findings.rulebook.upgrades.get(phrase.id) if phrase.section == "upgrades" else None
        if combo.parts and (is_template or (upgrade and upgrade.per_use and phrase.continues)):
            combo.parts[-1][1].append(phrase.id)
            return True
        opens = not phrase.joints.isdisjoint(":\t(-–—")
        self._in_parts = (self._in_parts and phrase.joints.isdisjoint(";).")) or opens
        if not self._in_parts or phrase.is_count or phrase.section not in (None, *_MOVES):
            return False
        if not phrase.section:
            is_a_moves_name = any(other.name == phrase.text for other in self.findings.moves)
            if not (is_a_moves_name or (self._is_a_name(phrase) and (combo.parts or ":" in phrase.joints))):
                return False
        times = min(phrase.count, MOST_PARTS + 1) if phrase.count and phrase.sign in ("x", "×") else 1
        combo.parts += [(_mention(phrase) if phrase.section else phrase.text, []) for _ in range(times)]
        return True


def _mention(phrase: Phrase) -> FoundMove:
    return FoundMove(phrase.id, copy=phrase.count if phrase.count and phrase.sign in COPY else 1)
