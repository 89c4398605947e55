"""Hooks for an optional module in fighters: their sheet, their legality and their growth.

A module's `rules/sheet.py` subclasses `SheetPlugin`, overrides what it needs, and names an instance `PLUGIN`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from pydantic import JsonValue, ValidationError

from campaigns.rulebook import Rulebook
from campaigns.rulebook.modules import load_plugins, modules
from campaigns.rulebook.schema import Frozen

from .build import Build, Purchase
from .problems import Problem, Reminder

if TYPE_CHECKING:
    from .budgets import Budget
    from .loadout import Loadout
    from .sheet import Panel, Sheet


@dataclass(frozen=True, slots=True)
class ModuleItem:
    """Something of a module's own that Advances buy. Buying it only adds a `Purchase`, so a refund takes it away."""

    item: str
    name: str
    summary: str
    price: int
    heading: str = ""
    why_not: str | None = None


Data = TypeVar("Data", bound=Frozen, covariant=True)


class SheetPlugin(Generic[Data]):
    id: ClassVar[str]
    data_shape: type[Data] = cast("type[Data]", Frozen)  # what it keeps in a build; every field has a default

    # What the module keeps. It stays in the build, and in the fighter's file, while the module is off.

    def data(self, build: Build) -> Data:
        """Its data in this build. Unreadable data gives the defaults, and `review` reports it."""
        try:
            return self.data_shape.model_validate(build.module_data.get(self.id, {}))
        except ValidationError:
            return self.data_shape()

    def with_data(self, build: Build, /, **changes: object) -> Build:
        data = self.data_shape.model_validate(dict(self.data(build)) | changes)
        kept = {**build.module_data, self.id: data.model_dump(mode="json", exclude_defaults=True)}
        return build.replace(module_data={id: each for id, each in kept.items() if each})

    def bought(self, build: Build) -> list[str]:
        """The `ModuleItem.item` of each purchase from this module, in order."""
        return [purchase.item for purchase in build.advances if purchase.item and purchase.module == self.id]

    def with_facts(self, sheet: "Sheet", /, **facts: JsonValue) -> "Sheet":
        """Add to the sheet what the module's `FightPlugin` must know, since a fight has no build."""
        return replace(sheet, modules={**sheet.modules, self.id: {**sheet.modules.get(self.id, {}), **facts}})

    def unreadable(self, build: Build) -> Iterator[Problem]:
        try:
            self.data_shape.model_validate(build.module_data.get(self.id, {}))
        except ValidationError as error:
            first = error.errors()[0]
            fault = f"{'.'.join(map(str, first['loc']))[:60]}: {first['msg']}"
            yield Problem("unknown-id", f"{modules()[self.id].name} cannot read “{fault}”.", "traits", self.id)

    # The sheet

    def change(self, sheet: "Sheet", loadout: "Loadout") -> "Sheet":
        """Add moves, options, effects and facts, or labelled parts to its sums."""
        return sheet

    def panels(self, sheet: "Sheet", loadout: "Loadout") -> "Iterable[Panel]":
        """What to tell the player. The page, the PDF, the terminal and the preview of a purchase all show these."""
        return ()

    # Legality. The first two judge the fighter as first built.

    def selections(self, loadout: "Loadout") -> Mapping[str, int]:
        """More (or fewer) "special", "super" and "support" selections used."""
        return {}

    def budgets(self, loadout: "Loadout", usual: "tuple[Budget, ...]") -> "tuple[Budget, ...]":
        return usual

    def problems(self, loadout: "Loadout") -> Iterable[Problem]:
        return ()

    def reminders(self, loadout: "Loadout") -> Iterable[Reminder]:
        return ()

    # The builder: a form in one of its slots posts do=module, module, what and value.

    def edit(self, build: Build, rulebook: Rulebook, what: str, value: str) -> Build | None:
        """The changed build, or None if `what` means nothing. May raise `NotPossible`."""
        return None

    def is_free(self, build: Build, rulebook: Rulebook, what: str, value: str) -> bool:
        """Whether an approved fighter may make this edit."""
        return False

    # Growth

    def wares(self, loadout: "Loadout") -> Iterable[ModuleItem]:
        """What it offers on the Advances page."""
        return ()

    def label(self, item: str, rulebook: Rulebook) -> str:
        """The name of an item that has been bought."""
        return item

    def price(self, purchase: Purchase, build: Build, rulebook: Rulebook, usual: int) -> int:
        """The price of any purchase, given the usual one."""
        return usual

    def award(self, loadout: "Loadout", destiny: int) -> tuple[int, str] | None:
        """What this fighter gets in place of an end-of-session award, and a few words on why."""
        return None


def active_plugins(rulebook: Rulebook) -> tuple[SheetPlugin[Frozen], ...]:
    on = rulebook.options.modules
    return load_plugins(on, "rules.sheet", SheetPlugin) if on else ()


def plugin_for(module: str | None, rulebook: Rulebook) -> SheetPlugin[Frozen] | None:
    """The module's plug-in, or None if the module is off."""
    return next((plugin for plugin in active_plugins(rulebook) if plugin.id == module), None)
