"""What a pasted sheet has been found to say so far, and where."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from campaigns.rulebook import Rulebook
from campaigns.rulebook.schema import Kind, Maneuver

from ...problems import counted
from ..names import Names, slug, squashed
from ..reading import CurrentValue, UnknownMove
from ..text import Unreadable, quoted
from ..weapon_names import weapon_versions
from .labels import FIELDS, MOVE_NUMBERS, index, number_labels, title
from .markup import PastedDocument
from .move_numbers import MoveNumber


@dataclass(frozen=True, slots=True)
class Claim:
    """A value that some row gives. Rows are counted from 0, and are not the source's lines."""

    row: int
    id: str
    value: Any


@dataclass(slots=True)
class FoundMove:
    id: str  # empty if the catalogue lacks it
    copy: int = 1  # 2 for "Ki Blast no. 2"
    name: str = ""
    upgrades: list[str] = field(default_factory=list)
    weapon: str | None = None
    of: "FoundMove | str | None" = None  # a mention, which is the player's name for a move if it is text
    parts: list[tuple["FoundMove | str", list[str]]] = field(default_factory=list)  # each with its templates
    numbers: list[MoveNumber] = field(default_factory=list)
    effects: tuple[int, str] | None = None  # the row and text of "Effects: …", which posts have
    is_quoted: bool = False  # its name


@dataclass(slots=True)
class FoundTrait:
    id: str
    ranks: int | None = None
    note: str = ""


class Findings:
    def __init__(self, document: PastedDocument, rulebook: Rulebook) -> None:
        self.document = document
        self.rulebook = rulebook
        self.names = Names(rulebook)
        self._weapon_versions = weapon_versions(rulebook)
        self._labels = {*index(number_labels(rulebook)), *index(MOVE_NUMBERS), *index(FIELDS)}
        self.settled: dict[str, Claim] = {}
        self.in_prose: list[Claim] = []  # ranks from within a sentence, which count only if nothing else gives them
        self.among_moves: list[Claim] = []  # "Kick 11" in a move list may be the rank or the Action Value
        self.derived: list[Claim] = []
        self.current: dict[str, CurrentValue] = {}
        self.unknown_moves: dict[int, list[UnknownMove]] = defaultdict(list)  # by first row
        self.profile: dict[str, str] = {}
        self.foci: list[str] = []
        self.options: list[str] = []
        self.moves: list[FoundMove] = []
        self.traits: dict[tuple[str, str], FoundTrait] = {}
        self.meanings: dict[int, list[str]] = defaultdict(list)
        self.leftovers: dict[int, str] = {}

    def line(self, row: int) -> int:
        return self.document.rows[row].number

    def value(self, id: str, default: Any = None) -> Any:
        return self.settled[id].value if id in self.settled else default

    def is_label(self, text: str) -> bool:
        return squashed(text) in self._labels

    def weapon_version(self, name: str) -> str:
        """The id by which a pick asks for a weapon version such as Trip, or "" if the name is not one's."""
        entry = self._weapon_versions.get(squashed(name))
        return slug(entry.weapon_name or "") if entry else ""

    def maneuver(self, id: str) -> Maneuver | None:
        return self.rulebook.maneuvers.get(id) or self._weapon_versions.get(squashed(id))

    def kind(self, id: str) -> Kind | None:
        entry = self.maneuver(id)
        return entry.kind if entry else None

    def leave(self, row: int, text: str) -> None:
        """Add to what was not understood of a row."""
        self.leftovers[row] = " | ".join(filter(None, (self.leftovers.get(row), text)))

    def settle(self, claim: Claim) -> None:
        first = self.settled.setdefault(claim.id, claim)
        if first.value != claim.value:
            raise self.contradiction(title(claim.id), first, claim)
        self.meanings[claim.row].append(f"{title(claim.id)} {claim.value}")

    def contradiction(self, label: str, first: Claim, second: Claim) -> Unreadable:
        return Unreadable(
            f"{label} is {quoted(first.value)} on line {self.line(first.row)}, and {quoted(second.value)} on line "
            f"{self.line(second.row)}. Keep only the right one."
        )

    def add_move(self, row: int, move: FoundMove) -> None:
        """Sheets often list a move twice, once as bought and once in a chart. Those are one move."""
        entry = self.rulebook.weapons.get(move.id) or self.maneuver(move.id)
        assert entry
        upgrades = "".join(f" + {self.rulebook.upgrades[id].name}" for id in move.upgrades)
        self.meanings[row].append(f"{entry.name}{f' “{move.name}”' if move.name else ''}{upgrades}")
        twin = next((other for other in self.moves if _are_one(other, move)), None)
        if twin is None:
            self.moves.append(move)
            return
        twin.name, twin.of, twin.parts = twin.name or move.name, twin.of or move.of, twin.parts or move.parts
        twin.weapon = twin.weapon or move.weapon
        twin.upgrades += [id for id in move.upgrades if id not in twin.upgrades]
        twin.numbers += move.numbers
        twin.effects = twin.effects or move.effects

    def add_unknown_move(self, first_row: int, row: int, move: FoundMove, text: list[str]) -> None:
        """`move` has all of its numbers so far, and `text` is what this row says besides."""
        listed = self.unknown_moves[first_row]
        if row > first_row:
            self.leftovers.pop(first_row, None)
            text = [listed.pop().text, *text] if listed else text
        sentences = (self.document.shown(each).rstrip(".") for each in text if each)
        numbers = {each.id: each.total for each in move.numbers if each.total is not None and each.id != "size"}
        workings = {each.id: each.working for each in move.numbers if each.working}
        said = " ".join(each if each.endswith(("!", "?")) else f"{each}." for each in sentences)
        listed.append(UnknownMove(self.line(first_row), move.name, numbers, workings, said))
        for each in {first_row, row}:
            self.meanings[each] = [*dict.fromkeys((*self.meanings[each], f"Unknown move “{move.name}”"))]

    def add_trait(self, row: int, trait: FoundTrait) -> None:
        name = self.rulebook.traits[trait.id].name
        known = self.traits.setdefault((trait.id, trait.note), trait)
        if known.ranks and trait.ranks and known.ranks != trait.ranks:
            raise Unreadable(
                f"{name} has {counted(known.ranks, 'rank')}, and then {trait.ranks} on line {self.line(row)}. "
                "Keep only the right one."
            )
        known.ranks = known.ranks or trait.ranks
        words = (name, f"×{trait.ranks}" if (trait.ranks or 1) > 1 else "", trait.note and f"“{trait.note}”")
        self.meanings[row].append(" ".join(filter(None, words)))


def _are_one(first: FoundMove, second: FoundMove) -> bool:
    details = ((first.name, second.name), (first.of, second.of), (first.parts, second.parts))
    return (first.id, first.copy) == (second.id, second.copy) and all(a == b or not (a and b) for a, b in details)
