"""Fire and Grit on a fighter: their Grit, and what the GM has given them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from campaigns.rulebook import Part, Sum
from campaigns.rulebook.schema import Frozen
from characters.rules import Sheet
from characters.rules.build import Ref
from characters.rules.loadout import Loadout
from characters.rules.plugins import SheetPlugin
from characters.rules.sheet import Panel, PanelLine
from combat.engine import Rules

from . import ID
from .blows import base_of
from .fire import FIRE_OPTIONS
from .records import Buy, Tally

MOST_BOXES = 12  # on paper


class GritData(Frozen):
    """What the module keeps in a build. Only the GM sets it."""

    grit: Tally | None = None  # in place of Stamina, for an NPC
    named_weapons: Annotated[tuple[Ref, ...], Field(max_length=20)] = ()
    discount: Buy | None = None
    on_counters: Annotated[tuple[Buy, ...], Field(max_length=len(FIRE_OPTIONS))] = ()


def holds_dear(loadout: Loadout) -> str:
    build = loadout.build
    motivation = loadout.rulebook.motivations.get(build.motivation or "")
    return build.motivation_note or (motivation.name if motivation else "")


class GritSheet(SheetPlugin[GritData]):
    id = ID
    data_shape = GritData

    def grit(self, sheet: Sheet, loadout: Loadout) -> Sum:
        given = self.data(loadout.build).grit
        stamina = Part.named("Stamina", max(0, sheet.attributes.get("stamina", 0)))
        return Sum.of(stamina if given is None else Part.named("set by the GM", given))

    def change(self, sheet: Sheet, loadout: Loadout) -> Sheet:
        facts = self.data(loadout.build).model_dump(mode="json", exclude_defaults=True, exclude={"grit"})
        return self.with_facts(
            sheet, full_grit=self.grit(sheet, loadout).total, holds_dear=holds_dear(loadout), **facts
        )

    def panels(self, sheet: Sheet, loadout: Loadout) -> Iterable[Panel]:
        return (Panel("Fire and Grit", tuple(self._lines(sheet, loadout)), topic=ID),)

    def _lines(self, sheet: Sheet, loadout: Loadout) -> Iterator[PanelLine]:
        data, grit = self.data(loadout.build), self.grit(sheet, loadout)
        rules = Rules({id: number.value for id, number in loadout.rulebook.numbers.items()})
        strength = sheet.attributes.get("strength", 0)
        boxes = grit.total if grit.total <= MOST_BOXES else 0
        yield PanelLine("Grit", "In front of Health, and full as each fight starts.", grit, boxes)
        yield PanelLine("Grit damage", f"×{rules['grit-special']} on a special hit.", base_of(rules, strength))
        for id, weapon in sheet.weapons.items():
            if weapon.owned:
                named = id in data.named_weapons
                base = base_of(rules, strength, armed=True, named=named)
                yield PanelLine(f"With the {weapon.name.lower()}", "A named weapon." if named else "", base)
        yield PanelLine("Fire", f"A player’s fighter gains {rules['fire-each-round']} a round.", boxes=MOST_BOXES)
        for buy, option in FIRE_OPTIONS.items():
            price = f"{rules[f'fire-{buy}-price']} Fire{' each' * option.stacks}"
            off = f" You pay {rules['fire-discount']} less." * (data.discount == buy)
            counters = " On counters too." * (buy in data.on_counters)
            yield PanelLine(option.name, f"{price}: {option.summary(rules.numbers)}.{off}{counters}")
        dear = f" You hold dear: {dear}" if (dear := holds_dear(loadout)) else ""
        gain = f"{rules['conviction-fire']} Fire and half your lost Grit, if the GM agrees."
        yield PanelLine("Conviction", gain + dear, boxes=min(MOST_BOXES, rules["conviction-uses"]))


PLUGIN = GritSheet()
