"""Drama Dice on a fighter: which attacks are power moves, and what Versatile brings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pydantic import Field

from campaigns.rulebook import Rulebook
from campaigns.rulebook.schema import Frozen
from characters.rules import Build, Move, Problem, Purchase, Sheet, prices
from characters.rules.build import MOST_MANEUVERS, Ref
from characters.rules.commands import Gone
from characters.rules.loadout import Loadout
from characters.rules.movelist import MoveList
from characters.rules.plugins import ModuleItem, SheetPlugin
from characters.rules.problems import Reminder, counted
from characters.rules.sheet import Panel, PanelLine

from . import ID, designs

POWER_MOVE, VERSATILE = "power-move", "versatile"
BOXES = 12  # on paper


class DramaData(Frozen):
    power_moves: tuple[Ref, ...] = Field(default=(), max_length=MOST_MANEUVERS)  # keys; bought ones are purchases


def attacks(loadout: Loadout) -> list[Move]:
    """The attacks that could be power moves."""
    return [move for move in MoveList(loadout).moves.values() if move.hits]


class DramaSheet(SheetPlugin[DramaData]):
    id = ID
    data_shape = DramaData

    def chosen(self, loadout: Loadout) -> list[str]:
        """The power moves that were not bought in play."""
        return [key for key in dict.fromkeys(self.data(loadout.build).power_moves) if key in loadout.picks]

    def tied(self, loadout: Loadout) -> list[str]:
        bought = (key for key in self.bought(loadout.build) if key in loadout.picks)
        return list(dict.fromkeys((*self.chosen(loadout), *bought)))

    def change(self, sheet: Sheet, loadout: Loadout) -> Sheet:
        made_up = {move.key: move for move in designs.starting_moves(loadout)} if loadout.ranks[VERSATILE] else {}
        made_up = {key: move for key, move in made_up.items() if key not in sheet.moves}
        if made_up:
            sheet = self.with_facts(replace(sheet, moves={**sheet.moves, **made_up}), versatile=list(made_up))
        if rank := loadout.ranks[POWER_MOVE]:
            keys = [key for key in (*self.tied(loadout), *made_up) if key in sheet.moves and sheet.moves[key].hits]
            sheet = self.with_facts(sheet, power_rank=rank, power_moves=list(keys))
        return sheet

    def panels(self, sheet: Sheet, loadout: Loadout) -> Iterable[Panel]:
        return (Panel("Drama Dice", tuple(self._lines(sheet, loadout)), topic=ID),)

    def _lines(self, sheet: Sheet, loadout: Loadout) -> Iterator[PanelLine]:
        number = loadout.rulebook.number
        gains = (
            f"Gain {number('drama-round-dice')} a round, {number('drama-hurt-dice')} when an attack hurts you and "
            f"{number('drama-condition-dice')} when it leaves a condition. One more costs "
            f"{number('drama-charge-ap')} AP or {number('drama-die-price')} Ki."
        )
        yield PanelLine("Dice", gains, boxes=BOXES)
        yield PanelLine("Spend one", f"Pay {number('drama-die-ki')} Ki, or add a d10 to a roll. Equal faces add up.")
        if rank := loadout.ranks[POWER_MOVE]:
            each = number("power-move-damage")
            power = f"{number('power-move-ki')} more Ki, and +{each} damage a die, up to +{each * rank}."
            for key in self.tied(loadout):
                if key in sheet.moves and sheet.moves[key].hits:
                    yield PanelLine(f"Power move: {sheet.moves[key].name}", power)
        if loadout.ranks[VERSATILE]:
            text = f"Design a Versatile attack as you use it, with {number('versatile-points')} points."
            yield PanelLine("Versatile", f"{text} It can be a power move." if rank else text)

    def selections(self, loadout: Loadout) -> Mapping[str, int]:
        rulebook = loadout.rulebook
        further = max(0, len(self.chosen(loadout)) - 1) if POWER_MOVE in rulebook.traits else 0
        versatile = 0 if loadout.ban("traits", rulebook.traits[VERSATILE]) else loadout.paid_ranks[VERSATILE]
        return {"special": versatile * rulebook.number("versatile-specials"), "support": further - versatile}

    def problems(self, loadout: Loadout) -> Iterator[Problem]:
        if POWER_MOVE in loadout.rulebook.traits and not loadout.ranks[POWER_MOVE] and len(self.tied(loadout)) > 1:
            message = f"{counted(len(self.tied(loadout)), 'power move')} need the Power Move edge."
            yield Problem("prerequisite", message, "traits", POWER_MOVE)

    def reminders(self, loadout: Loadout) -> Iterator[Reminder]:
        if loadout.ranks[POWER_MOVE] and not self.tied(loadout):
            yield Reminder("Power Move is not tied to an attack yet.", "traits")

    def edit(self, build: Build, rulebook: Rulebook, what: str, value: str) -> Build | None:
        loadout = Loadout(build, rulebook)
        others = [key for key in self.chosen(loadout) if key != value]
        if what == "tie" and all(move.key != value for move in attacks(loadout)):
            raise Gone("That attack is no longer on the sheet.")
        keys = {"tie": [*others, value], "untie": others}.get(what)
        return None if keys is None else self.with_data(build, power_moves=keys)

    def is_free(self, build: Build, rulebook: Rulebook, what: str, value: str) -> bool:
        """The first attack comes with the edge, however that was come by."""
        loadout = Loadout(build, rulebook)
        return what == "tie" and bool(loadout.ranks[POWER_MOVE]) and not self.chosen(loadout)

    def wares(self, loadout: Loadout) -> Iterator[ModuleItem]:
        if not loadout.ranks[POWER_MOVE]:
            return
        tied, price = self.tied(loadout), prices.price_of("support", loadout.rulebook)
        why_not = None if tied else "The first comes free with the edge: choose it under Names and story."
        for move in attacks(loadout):
            if move.key not in tied:
                summary = "One more attack that can be made as a power move."
                yield ModuleItem(move.key, f"Power move: {move.name}", summary, price, "Power moves", why_not)

    def label(self, item: str, rulebook: Rulebook) -> str:
        entry = rulebook.maneuvers.get(item) or rulebook.weapons.get(item)
        return f"Power move: {entry.name if entry else item.replace('-', ' ').title()}"

    def price(self, purchase: Purchase, build: Build, rulebook: Rulebook, usual: int) -> int:
        if purchase.trait != VERSATILE:
            return usual
        return rulebook.number("versatile-specials") * prices.price_of("special", rulebook)


PLUGIN = DramaSheet()
