"""A sheet in reading order, with the catalogue's words beside its numbers. The page and the PDF both draw this."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from campaigns.rulebook import Rulebook, Sum
from campaigns.rulebook.schema import Entry, Trait
from campaigns.rulebook.wording import change_words, listed
from characters.figures import Look

from . import Build, Move, Sheet
from .compare import MOVE_NUMBERS
from .emblem import Emblem, emblem_of
from .looks import look_of
from .move import Option
from .sheet import TraitLine, initiative_entry

TIERS = {"super": "Supers", "special": "Specials", "support": "Support", "basic": "Basics"}
TRAIT_KINDS = {"edge": "Edges", "skill": "Skills", "flaw": "Flaws", "hook": "Story hooks"}
COSTS = ("ap", "ki", "super")
FACTS = {"age": "Age", "home": "Home", "likes": "Likes", "dislikes": "Dislikes"}


@dataclass(frozen=True, slots=True)
class MoveRow:
    move: Move
    section: str
    entry: Entry | None  # None if it has left the catalogue since an old sheet was kept

    def __hash__(self) -> int:
        return hash(self.move)

    @property
    def sums(self) -> list[tuple[str, str, Sum]]:
        """Each number that applies: its field, its label and its sum."""
        sums = ((field, label, getattr(self.move, field)) for field, label in MOVE_NUMBERS.items())
        return [(field, label, sum) for field, label, sum in sums if sum and (sum.parts or field == "ap")]

    @property
    def remarks(self) -> list[str]:
        """All that paper needs to say beside the numbers, since it cannot be opened for more."""
        move = self.move
        remarks = [move.title] if move.name != move.title else []
        if move.upgrades:
            remarks.append(f"with {_upgrade_names(move)}")
        if move.parts:
            remarks.append(" › ".join(map(_part_words, move.parts)))
        remarks += move.notes
        if move.repeat_damage and move.damage and move.repeat_damage.total != move.damage.total:
            remarks.append(f"later strikes do {move.repeat_damage}")
        if move.kind == "template":
            remarks.append("added to another move as you use it")
        return remarks + [_option_words(each) for each in move.options if each.is_upgrade]

    @property
    def opening_move(self) -> Sum | None:
        """The Move with which it begins. A combo has none of its own, and each of its hits has one."""
        return next((hit.move for hit in self.move.hits), None) if self.move.parts else self.move.move


def _upgrade_names(move: Move) -> str:
    return ", ".join(name if count == 1 else f"{name} × {count}" for name, count in Counter(move.upgrades).items())


def _part_words(part: Move) -> str:
    words = f"{part.name} AV {part.av}" + (f" for {part.damage}" if part.damage else "")
    more = [*([f"Move {part.move}"] if part.move else []), *part.upgrades, *part.notes]
    return f"{words} ({', '.join(more)})" if more else words


def _option_words(option: Option) -> str:
    """What a per-use upgrade costs, and then what it does."""
    change = option.change
    costs = {field: amount for field in COSTS if (amount := getattr(change, field)) > 0}
    price = listed(f"{amount} {MOVE_NUMBERS[field]}" for field, amount in costs.items())
    gains = ", ".join(change_words(change.model_copy(update=dict.fromkeys(costs, 0))))
    if any(effect.startswith("counters-") for effect in change.effects):
        gains += ", with no extra AP or penalty"
    return f"{option.name}: pay {price} more for {gains}" if price else f"{option.name}, if you choose: {gains}"


def move_row(move: Move, rulebook: Rulebook) -> MoveRow:
    if move.id in rulebook.weapons:
        return MoveRow(move, "weapons", rulebook.weapons[move.id])
    return MoveRow(move, "maneuvers", rulebook.maneuvers.get(move.id))


@dataclass(frozen=True)
class Outline:
    build: Build
    sheet: Sheet
    rulebook: Rulebook

    @property
    def level(self) -> Entry:
        return self.rulebook.levels[self.sheet.power_level]

    @property
    def groove(self) -> Entry | None:
        return self.rulebook.grooves.get(self.sheet.groove)

    @property
    def motivation(self) -> Entry | None:
        return self.rulebook.motivations.get(self.build.motivation or "")

    @property
    def emblem(self) -> Emblem:
        return emblem_of(self.build)

    @cached_property
    def look(self) -> Look:
        return look_of(self.build, self.rulebook)

    @property
    def rank_scale(self) -> int:
        """How many cells a rank's track has."""
        return self.rulebook.levels[self.sheet.power_level].rank_cap

    @property
    def attributes(self) -> list[tuple[Entry, int]]:
        return [(self.rulebook.attributes[id], rank) for id, rank in self._in_order("attributes")]

    @property
    def techniques(self) -> list[tuple[Entry, int]]:
        return [(self.rulebook.techniques[id], rank) for id, rank in self._in_order("techniques")]

    def _in_order(self, section: str) -> list[tuple[str, int]]:
        ranks = getattr(self.sheet, section)  # a stored sheet comes back with its keys shuffled
        return [(id, ranks[id]) for id in self.rulebook.section(section) if id in ranks]

    @property
    def derived(self) -> list[tuple[str, Entry | None, Sum]]:
        entries = self.rulebook.derived
        named: list[tuple[str, Entry | None, Sum]] = [
            (entries[id].name, entries[id], getattr(self.sheet, id))
            for id in ("finesse", "force", "precision", "health", "ki")
        ]
        initiative = initiative_entry(self.rulebook, static=self.sheet.static_initiative is not None)
        return [
            *named,
            (initiative.name, initiative, self.sheet.initiative_bonus),
            ("Super Limit", None, self.sheet.super_limit),
        ]

    @property
    def foci(self) -> list[tuple[Entry, int]]:
        held = self.sheet.foci
        return [(self.rulebook.foci[id], held.count(id)) for id in dict.fromkeys(held) if id in self.rulebook.foci]

    @cached_property
    def move_groups(self) -> list[tuple[str, str, list[MoveRow]]]:
        order = {key: place for place, key in enumerate([pick.key for pick in self.build.maneuvers])}
        order |= {id: place for place, (id, it) in enumerate(self.rulebook.maneuvers.items()) if it.tier == "basic"}
        moves = sorted(self.sheet.moves.values(), key=lambda move: order.get(move.key, len(order)))
        rows = [move_row(move, self.rulebook) for move in moves]

        def tier(row: MoveRow) -> str:
            return "special" if row.section == "weapons" else row.move.tier

        groups = [(id, title, [row for row in rows if tier(row) == id]) for id, title in TIERS.items()]
        return [group for group in groups if group[2]]

    @property
    def trait_groups(self) -> list[tuple[str, list[tuple[TraitLine, Trait | None]]]]:
        groups = [
            (title, [(line, self.rulebook.traits.get(line.id)) for line in self.sheet.traits if line.kind == kind])
            for kind, title in TRAIT_KINDS.items()
        ]
        return [group for group in groups if group[1]]

    @property
    def facts(self) -> list[tuple[str, str]]:
        return [(label, text) for field, label in FACTS.items() if (text := getattr(self.build.profile, field))]
