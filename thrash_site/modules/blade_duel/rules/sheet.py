"""Blade duels on a fighter: the weapon that they bring, and its wear."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from campaigns.rulebook import Part, Rulebook, Sum
from campaigns.rulebook.schema import Count, Frozen, Id
from characters.rules import Build, Sheet
from characters.rules.commands import Gone
from characters.rules.loadout import Loadout
from characters.rules.plugins import SheetPlugin
from characters.rules.sheet import Panel, PanelLine

from . import ID
from .settings import techniques_in
from .weapons import FISTS, Carried, DuelWeapon, edges

MOST_BOXES = 20  # on paper
MOST_WEAR = 999


class DuelData(Frozen):
    weapon: Id | None = None  # the one that they have chosen
    worn: dict[Id, Count] = Field(default={}, max_length=200)  # life lost, by weapon
    duels: dict[Id, Id] = {}  # the weapon that each duel has worn since its last maintenance, so that undo is exact


class DuelSheet(SheetPlugin[DuelData]):
    id = ID
    data_shape = DuelData

    def rack(self, build: Build, rulebook: Rulebook) -> list[Carried]:
        """The weapons that they own. Where the campaign has no weapons, all of the rulebook's."""
        weapons, worn = rulebook.weapons, self.data(build).worn
        ids = (pick.id for pick in build.maneuvers) if rulebook.options.weapons else edges()
        held = (weapons[id] for id in dict.fromkeys(ids) if id in weapons)
        return [
            Carried(id=it.id, name=it.name, damage=it.damage, worn=min(MOST_WEAR, worn.get(it.id, 0))) for it in held
        ]

    def chosen(self, build: Build, rulebook: Rulebook) -> DuelWeapon:
        """The weapon that they have chosen, or else their first. It may be broken."""
        rack = {each.id: each.weapon(rulebook.number) for each in self.rack(build, rulebook)} | {FISTS.id: FISTS}
        return rack.get(self.data(build).weapon or "") or next(iter(rack.values()))

    def change(self, sheet: Sheet, loadout: Loadout) -> Sheet:
        build, rulebook = loadout.build, loadout.rulebook
        rack = [each.model_dump(exclude_defaults=True) for each in self.rack(build, rulebook)]
        return self.with_facts(sheet, weapon=self.chosen(build, rulebook).id, rack=list(rack))

    def panels(self, sheet: Sheet, loadout: Loadout) -> Iterable[Panel]:
        return (Panel("Blade duels", tuple(self._lines(sheet, loadout)), topic="blade-duels"),)

    def _lines(self, sheet: Sheet, loadout: Loadout) -> Iterator[PanelLine]:
        rulebook, ranks = loadout.rulebook, loadout.values
        weapon, times = self.chosen(loadout.build, rulebook), rulebook.number("blade-health-times")
        held = FISTS if weapon.is_broken else weapon
        yield PanelLine(
            "Duel Health", value=Sum.of(Part(f"Health {sheet.health.total} × {times}", sheet.health.total * times))
        )
        yield PanelLine("Strikes", value=Sum.of(Part.named("Stamina", max(1, ranks["stamina"]))))
        yield PanelLine("Guard", value=Sum.of(Part.named("Block", max(0, ranks["block"]))))
        yield PanelLine(
            "Damage", value=Sum.of(Part.named("Strength", max(0, ranks["strength"]))).plus(held.name, held.points)
        )
        if weapon.is_real:
            state = "Broken until it is maintained" if weapon.is_broken else f"Life {weapon.life} of {weapon.full_life}"
            yield PanelLine(weapon.name, f"{weapon.summary}. {state}.", boxes=min(MOST_BOXES, weapon.life))
        for technique in techniques_in(rulebook).values():
            yield PanelLine(technique.name, technique.summary)

    def edit(self, build: Build, rulebook: Rulebook, what: str, value: str) -> Build | None:
        if what != "carry":
            return None
        if value != FISTS.id and all(each.id != value for each in self.rack(build, rulebook)):
            raise Gone("That weapon is no longer theirs.")
        return self.with_data(build, weapon=value)

    def is_free(self, build: Build, rulebook: Rulebook, what: str, value: str) -> bool:
        return what == "carry"

    def worn_by(self, build: Build, duel: str, weapon: str) -> Build:
        data = self.data(build)
        worn = {**data.worn, weapon: min(MOST_WEAR, data.worn.get(weapon, 0) + 1)}
        return build if duel in data.duels else self.with_data(build, worn=worn, duels={**data.duels, duel: weapon})

    def unworn_by(self, build: Build, duel: str) -> Build:
        """The build with one duel's wear undone, unless it has been mended since."""
        data = self.data(build)
        worn = {id: lost - (data.duels.get(duel) == id) for id, lost in data.worn.items()}
        duels = {id: weapon for id, weapon in data.duels.items() if id != duel}
        return self.with_data(build, worn={id: lost for id, lost in worn.items() if lost > 0}, duels=duels)

    def maintained(self, build: Build, weapon: str) -> Build:
        data = self.data(build)
        worn = {id: lost for id, lost in data.worn.items() if id != weapon}
        return self.with_data(build, worn=worn, duels={id: each for id, each in data.duels.items() if each != weapon})


PLUGIN = DuelSheet()
