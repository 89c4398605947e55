"""What the editor of one maneuver offers: a combo's slots and meter, an enhanced move's bases, weapon versions."""

from dataclasses import dataclass

from campaigns.rulebook import Rulebook
from campaigns.rulebook.schema import Weapon
from characters.rules import Build, Move, Option, Pick, combos
from characters.rules.build import MOST_PARTS
from characters.rules.commands import Shape
from characters.rules.loadout import Loadout
from characters.rules.movelist import MoveList


@dataclass(frozen=True, slots=True)
class Slot:
    chosen: str
    moves: list[Move]
    options: list[tuple[Option, bool]]
    lost_templates: tuple[tuple[str, str], ...] = ()  # ids and names; shown ticked, so that they can be unticked
    name: str = ""  # of the chosen move

    @property
    def is_lost(self) -> bool:
        """Its move has left the sheet."""
        return bool(self.chosen) and all(move.key != self.chosen for move in self.moves)


@dataclass(frozen=True, slots=True)
class MoveEditor:
    pick: Pick
    was: str
    sizes: list[tuple[int, int]]  # a combo's AP, and what it holds before upgrades
    slots: list[Slot]
    meter: combos.ComboMeter | None
    bases: list[Move] | None
    weapons: list[Weapon]

    def __bool__(self) -> bool:
        return bool(self.meter or self.bases is not None or self.weapons)


def editor_for(build: Build, rulebook: Rulebook, key: str) -> MoveEditor:
    move_list = MoveList(Loadout(build, rulebook))
    pick = move_list.loadout.picks[key]
    entry = rulebook.maneuvers.get(pick.id)
    armable = entry and entry.kind == "attack" and entry.tier != "basic" and not entry.weapon
    weapons = {each.id for each in build.maneuvers} | {pick.weapon} if armable else set()
    return MoveEditor(
        pick=pick,
        was=Shape.digest(pick),
        sizes=sorted(entry.combo.holds.items()) if entry and entry.combo else [],
        slots=_slots(pick, move_list) if entry and entry.combo else [],
        meter=move_list.combo_meters.get(key),
        bases=move_list.bases_for(entry) if entry and entry.kind == "enhanced" else None,
        weapons=[weapon for id, weapon in rulebook.weapons.items() if id in weapons],
    )


def _slots(pick: Pick, move_list: MoveList) -> list[Slot]:
    """One for each part, and an empty one to add another."""
    moves, loadout = move_list.moves, move_list.loadout

    def choices(index: int, chosen: str = "") -> list[Move]:
        return [
            move for move in moves.values() if move.key == chosen or not combos.part_refusal(move, first=index == 0)
        ]

    slots = []
    for index, part in enumerate(pick.parts):
        options = combos.part_options(moves[part.use]) if part.use in moves else ()
        boxes = [(each, each.id in part.templates) for each in options]
        lost = tuple(
            (id, combos.name_of(id, loadout)) for id in part.templates if all(each.id != id for each in options)
        )
        slots.append(Slot(part.use, choices(index, part.use), boxes, lost, combos.name_of(part.use, loadout)))
    return slots if len(slots) == MOST_PARTS else [*slots, Slot("", choices(len(slots)), [])]
