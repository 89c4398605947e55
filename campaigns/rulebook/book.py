"""The rulebook: the catalogue, loaded and checked, under one campaign's options and house rules."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from .formula import ATTRIBUTES, PROFICIENCIES, TECHNIQUES
from .modules import SECTIONS as MODULE_SECTIONS
from .modules import modules, owners
from .options import Options
from .schema import (
    Breakable,
    Derived,
    Entry,
    Focus,
    Groove,
    Level,
    Maneuver,
    Motivation,
    Number,
    Trait,
    Upgrade,
    Weapon,
)

SECTIONS: dict[str, type[Entry]] = {
    "attributes": Entry,
    "techniques": Entry,
    "derived": Derived,
    "levels": Level,
    "foci": Focus,
    "motivations": Motivation,
    "traits": Trait,
    "maneuvers": Maneuver,
    "upgrades": Upgrade,
    "weapons": Weapon,
    "grooves": Groove,
    "objects": Breakable,
    "numbers": Number,
}

# Sections that are spread over several files: each file, and the fields that all of its entries share.
_SPLIT: dict[str, dict[str, dict[str, Any]]] = {
    "traits": {
        "skills": {"kind": "skill", "stacks": True},
        "edges": {"kind": "edge"},
        "flaws": {"kind": "flaw"},
        "hooks": {"kind": "hook", "stacks": True},
    },
    "maneuvers": {
        "basics": {"tier": "basic"},
        "specials": {"tier": "special"},
        "supers": {"tier": "super"},
        "supports": {"tier": "support"},
    },
    "numbers": {"numbers": {}, "fight-numbers": {}},
}


class CatalogueError(ValueError):
    """An entry is broken. The message names it."""


@dataclass(frozen=True, eq=False)
class Rulebook:
    attributes: Mapping[str, Entry]
    techniques: Mapping[str, Entry]
    derived: Mapping[str, Derived]
    levels: Mapping[int, Level]
    foci: Mapping[str, Focus]
    motivations: Mapping[str, Motivation]
    traits: Mapping[str, Trait]
    maneuvers: Mapping[str, Maneuver]
    upgrades: Mapping[str, Upgrade]
    weapons: Mapping[str, Weapon]
    grooves: Mapping[str, Groove]
    objects: Mapping[str, Breakable]
    numbers: Mapping[str, Number]
    options: Options = field(default_factory=Options)
    banned: frozenset[str] = frozenset()  # as "section/id"
    house_entries: Mapping[str, Any] = field(default_factory=dict)  # as HouseRules has them
    # The sections above leave out what belongs to a module that is off. These have it all, for when it comes back.
    whole_sections: Mapping[str, Mapping[str, Entry]] = field(default_factory=dict)
    dormant: frozenset[str] = frozenset()  # what is left out, as "section/id"
    secret: frozenset[str] = frozenset()  # homebrew that only the GM knows of, as "section/id"

    def number(self, id: str) -> int:
        return self.numbers[id].value

    def section(self, name: str) -> dict[str, Entry]:
        return {entry.id: entry for entry in getattr(self, name).values()}

    def whole(self, name: str) -> dict[str, Entry]:
        """A section, with its dormant entries too."""
        return dict(self.whole_sections[name]) if name in self.whole_sections else self.section(name)

    def name_of(self, ref: str) -> str:
        """The name of an entry, from its "section/id"."""
        section, _, id = ref.partition("/")
        return self.whole(section)[id].name

    def has_option(self, entry: Entry) -> bool:
        """Whether the campaign has switched on what the entry depends on."""
        return entry.option is None or bool(getattr(self.options, entry.option))

    def with_options(self, options: Options) -> "Rulebook":
        """The same rules and options give the same object, so what is worked out from it can be remembered."""
        return _with_options(self, options)

    def with_modules(self, ids: Iterable[str], settings: Mapping[str, Any] | None = None) -> "Rulebook":
        """With just these modules on. Raises ValidationError if one is unknown, or cannot read its settings."""
        changes = {"modules": tuple(ids), "module_settings": {**self.options.module_settings, **(settings or {})}}
        return self.with_options(Options.model_validate(dict(self.options) | changes))

    def with_every_module(self) -> "Rulebook":
        """For looking entries up, not for play: the options stay as they are."""
        return self._without(frozenset())

    def _without(self, dormant: frozenset[str]) -> "Rulebook":
        if dormant == self.dormant:
            return self
        active: dict[str, Any] = {
            name: {id: entry for id, entry in entries.items() if f"{name}/{id}" not in dormant}
            for name, entries in self.whole_sections.items()
        }
        return replace(self, dormant=dormant, **active)


@lru_cache(maxsize=128)
def _with_options(rulebook: Rulebook, options: Options) -> Rulebook:
    dormant = _of_modules_that_are_off(options.modules)
    if withheld := [ref for id in options.modules for ref in options.settings_of(id).withheld()]:
        dormant = dormant.union(withheld)
    return replace(rulebook._without(dormant), options=options)


@cache
def _of_modules_that_are_off(on: tuple[str, ...]) -> frozenset[str]:
    return frozenset(ref for ref, module in owners().items() if module not in on)


def read_entry(section: str, id: str, data: Mapping[str, Any]) -> Entry:
    try:
        return SECTIONS[section].model_validate({**data, "id": id})
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = first["msg"].removeprefix("Value error, ")
        raise CatalogueError(f"{section}/{id}: {f'{place}: ' if place else ''}{cause}") from None


def assemble(sections: Mapping[str, Mapping[str, Entry]], **house: Any) -> Rulebook:
    entries: dict[str, Any] = dict(sections)
    entries["levels"] = {int(id): level for id, level in sections["levels"].items()}
    rulebook = Rulebook(**entries, **house, whole_sections={name: sections[name] for name in MODULE_SECTIONS})
    for fault in _broken_references(rulebook):
        raise CatalogueError(fault)
    return rulebook.with_options(rulebook.options)


@cache
def core_rulebook() -> Rulebook:
    """The catalogue as shipped, with default options."""
    sections: dict[str, dict[str, Entry]] = {}
    for section in SECTIONS:
        entries = sections[section] = {}
        for id, data in _shipped(section):
            if id in entries:
                raise CatalogueError(f"{section}/{id}: is in the catalogue twice")
            entries[id] = read_entry(section, id, data)
    return assemble(sections)


def _shipped(section: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for name, shared in _SPLIT.get(section, {section: {}}).items():
        text = files(__package__).joinpath("catalogue", f"{name}.toml").read_text(encoding="utf-8")
        yield from ((id, shared | data) for id, data in tomllib.loads(text).items())
    for module in modules().values() if section in MODULE_SECTIONS else ():
        yield from module.catalogue.get(section, {}).items()


def references(rulebook: Rulebook) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Every mention of one entry by another: who mentions, in which section, which ids."""
    for groove in rulebook.grooves.values():
        source = f"grooves/{groove.id}"
        yield source, "foci", groove.foci or ()
        yield source, "traits", groove.traits
        yield source, "maneuvers", (*groove.maneuvers, *groove.free_maneuvers)
        yield source, "upgrades", (*groove.free_upgrades, *groove.banned_upgrades)
    for trait in rulebook.traits.values():
        yield f"traits/{trait.id}", "traits", trait.excludes
    for upgrade in rulebook.upgrades.values():
        for change in upgrade.changes:
            yield f"upgrades/{upgrade.id}", "maneuvers", (*change.fits.ids, *change.fits.not_ids)
    for maneuver in rulebook.maneuvers.values():
        source = f"maneuvers/{maneuver.id}"
        for change in maneuver.changes:
            yield source, "maneuvers", (*change.fits.ids, *change.fits.not_ids)
        yield source, "weapons", (maneuver.weapon,) if maneuver.weapon else ()
        yield source, "techniques", (maneuver.technique,) if maneuver.technique else ()


def _broken_references(rulebook: Rulebook) -> Iterator[str]:
    for source, section, ids in references(rulebook):
        for id in ids:
            if id not in getattr(rulebook, section):
                yield f"{source}: there is no {section}/{id}"
            elif owners().get(f"{section}/{id}") not in (None, owners().get(source)):
                yield f"{source}: {section}/{id} belongs to a module that can be switched off, so it cannot be named"
    for id in rulebook.maneuvers.keys() & rulebook.weapons.keys():
        yield f"maneuvers/{id}: a weapon has the same id"
    for groove in rulebook.grooves.values():
        for id in groove.maneuvers:
            if id in rulebook.maneuvers and rulebook.maneuvers[id].kind in ("combo", "enhanced"):
                yield f"grooves/{groove.id}: {id} needs choices from the player, so it cannot be a fixed gift"
    for derived in rulebook.derived.values():
        # Proficiencies are worked out first, so that the other formulas can use them.
        if derived.id in PROFICIENCIES and set(derived.formula.names) - {*ATTRIBUTES, *TECHNIQUES}:
            yield f"derived/{derived.id}: may use only attributes and techniques"
