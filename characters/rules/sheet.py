"""The sheet: a build and a rulebook, worked out. Pages, PDFs, the command line and fights all read this."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, FighterEffect, Part, Rulebook, Sum
from campaigns.rulebook.modules import ModuleData
from campaigns.rulebook.schema import Entry, TraitKind

from .build import Build
from .caching import cached_by_build
from .loadout import Loadout
from .move import Move
from .movelist import MoveList
from .plugins import active_plugins


@dataclass(frozen=True, slots=True)
class TraitLine:
    id: str
    name: str
    kind: TraitKind
    ranks: int
    bonus: int  # to checks, for all of its ranks
    note: str
    from_groove: bool


@dataclass(frozen=True, slots=True)
class WeaponLine:
    """A weapon of the campaign, in this fighter's hands. Anyone may use one that they come by."""

    id: str
    name: str
    size: Literal["small", "large"]
    owned: bool
    strike: Move


@dataclass(frozen=True, slots=True)
class PanelLine:
    name: str
    text: str = ""
    value: Sum | None = None
    boxes: int = 0  # to tick on paper
    sway: int = 0  # it is offered on checks, as this modifier


@dataclass(frozen=True, slots=True)
class Panel:
    """What an optional module says on a sheet."""

    title: str
    lines: tuple[PanelLine, ...]
    topic: str = ""  # its page in the rules reference


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    power_level: int
    groove: str
    attributes: Mapping[str, int]
    techniques: Mapping[str, int]
    finesse: Sum
    force: Sum
    precision: Sum
    health: Sum
    ki: Sum
    super_limit: Sum
    initiative: Sum
    ap_gain: int
    ap_cap: int
    foci: tuple[str, ...]
    traits: tuple[TraitLine, ...]
    effects: Mapping[FighterEffect, int]  # of all traits and foci together
    moves: Mapping[str, Move]  # by key
    weapons: Mapping[str, WeaponLine]  # empty unless the campaign has weapons
    panels: tuple[Panel, ...] = ()
    modules: ModuleData = field(default_factory=dict)  # what each module needs to know of them in a fight
    static_initiative: Sum | None = None  # only under that option
    av_cap: int | None = None  # the moves are under it already

    @property
    def initiative_bonus(self) -> Sum:
        """What the fighter adds to the initiative die in this campaign, besides any stored AP."""
        return self.static_initiative or self.initiative

    def effect(self, effect: FighterEffect) -> int:
        return self.effects.get(effect, 0)

    def bonus(self, trait_id: str) -> int:
        return sum(trait.bonus for trait in self.traits if trait.id == trait_id)

    def capped(self, av_cap: int | None) -> "Sheet":
        if av_cap is None:
            return self
        moves = {key: move.capped(av_cap) for key, move in self.moves.items()}
        weapons = {id: replace(line, strike=line.strike.capped(av_cap)) for id, line in self.weapons.items()}
        return replace(self, moves=moves, weapons=weapons, av_cap=av_cap)

    def to_json(self) -> dict[str, Any]:
        """All of it, for a fight to keep."""
        data: dict[str, Any] = _adapter().dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Sheet":
        return _adapter().validate_python(data)


@cache
def _adapter() -> TypeAdapter[Sheet]:
    return TypeAdapter(Sheet)


@cached_by_build
def make_sheet(build: Build, rulebook: Rulebook) -> Sheet:
    """Any well-formed build has a sheet. What cannot be worked out is left off, and `review` says why."""
    loadout = Loadout(build, rulebook)
    move_list = MoveList(loadout)
    effects = Counter(loadout.trait_effects)
    for id in loadout.foci:
        effects.update(rulebook.foci[id].effects)
    sheet = Sheet(
        name=build.name,
        power_level=build.power_level,
        groove=loadout.groove.id,
        attributes={name: loadout.values[name] for name in ATTRIBUTES},
        techniques={
            name: loadout.values[name]
            for name in TECHNIQUES
            if loadout.values[name] or rulebook.has_option(rulebook.techniques[name])
        },
        finesse=loadout.proficiencies["finesse"],
        force=loadout.proficiencies["force"],
        precision=loadout.proficiencies["precision"],
        health=loadout.health,
        ki=loadout.derive("ki").at_least(0),
        super_limit=loadout.super_limit,
        initiative=loadout.derive("initiative"),
        ap_gain=loadout.groove.ap_gain,
        ap_cap=loadout.groove.ap_cap,
        foci=loadout.foci,
        traits=_trait_lines(loadout),
        effects={effect: amount for effect, amount in effects.items() if amount},
        moves=move_list.moves,
        weapons=_weapon_lines(loadout, move_list),
    )
    if rulebook.options.static_initiative:
        bonus = static_initiative(loadout.values["agility"], effects[FighterEffect.STATIC_INITIATIVE])
        sheet = replace(sheet, static_initiative=bonus)
    plugins = active_plugins(rulebook)
    for plugin in plugins:
        sheet = plugin.change(sheet, loadout)
    sheet = sheet.capped(rulebook.options.av_cap)  # last, since a module may raise an Action Value
    if not plugins:
        return sheet
    return replace(sheet, panels=tuple(panel for plugin in plugins for panel in plugin.panels(sheet, loadout)))


def _trait_lines(loadout: Loadout) -> tuple[TraitLine, ...]:
    traits = loadout.rulebook.traits
    held = [(traits[pick.id], pick.ranks, pick.note) for pick in loadout.build.traits if pick.id in traits]
    held += [(traits[id], ranks, "") for id, ranks in (loadout.free_ranks - loadout.listed_ranks).items()]
    return tuple(
        TraitLine(trait.id, trait.name, trait.kind, ranks, trait.bonus * ranks, note, not loadout.paid_ranks[trait.id])
        for trait, ranks, note in held
    )


def _weapon_lines(loadout: Loadout, move_list: MoveList) -> dict[str, WeaponLine]:
    rulebook = loadout.rulebook
    owned = {move.id: move for move in move_list.moves.values() if move.id in rulebook.weapons}
    return {
        id: WeaponLine(id, weapon.name, weapon.size, id in owned, owned.get(id) or move_list.weapon_strike(weapon))
        for id, weapon in rulebook.weapons.items()
        if id in owned or not loadout.ban("weapons", weapon)
    }


def static_initiative(agility: int, alertness: int) -> Sum:
    """What a fighter adds to the initiative die under the static initiative option."""
    return Sum.of(Part.named("Agility", max(0, agility))).plus("Alertness", alertness)


def initiative_entry(rulebook: Rulebook, *, static: bool) -> Entry:
    """The words that go beside a sheet's initiative bonus."""
    if not static:
        return rulebook.derived["initiative"]
    summary = "Added to a d10 once, for the whole fight. High goes first, and you may roll again as a round begins."
    return Entry(id="initiative", name=rulebook.derived["initiative"].name, summary=summary)
