"""Ready-made fighters. Each is a list of priorities, followed as far as the power level and the campaign allow."""

from functools import cache, lru_cache
from random import Random
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, PositiveInt, model_validator

from campaigns.rulebook import ATTRIBUTES, Rulebook, core_rulebook
from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Frozen, Id, Line

from ..build import Build, Pick, Profile, TraitPick
from ..loadout import Loadout
from .draft import Draft
from .loading import load, read, require
from .names import win_quote

# Upgrades that suit any fighter, for points that are left after their own list.
_SPARE_UPGRADES = ("accurate", "knock-down", "swift")


class NotOffered(LookupError):
    """There is no such quick start in this campaign. The message says why."""


class Priority(Frozen):
    """A support trait, written "id", "id: its name or note", or "upgrade on key"."""

    id: Id
    on: Id | None = None
    text: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_a_line(cls, line: Any) -> Any:
        if not isinstance(line, str):
            return line
        what, _, text = line.partition(": ")
        id, _, on = what.partition(" on ")
        return {"id": id, "on": on or None, "text": text}


def _named(move: Any) -> Any:
    return dict(zip(("id", "name"), move.split(": "), strict=False)) if isinstance(move, str) else move


class QuickStart(Frozen):
    id: Id
    archetype: Line
    pitch: Line
    tip: Line  # how to play them
    name: Line
    motivation: Id
    motivation_note: str = ""
    profile: Profile
    weapon: Id | None = None
    attributes: dict[str, PositiveInt]  # the ranks at power level 1; other levels keep the proportions
    techniques: dict[str, PositiveInt]
    without_ki: dict[str, PositiveInt] = {}  # other ranks, for a campaign with no Ki maneuvers
    foci: tuple[Id, ...]
    hook: Priority
    flaw: Priority
    moves: tuple[Annotated[Pick, BeforeValidator(_named)], ...]  # specials and supers, most wanted first
    wishes: tuple[Priority, ...]

    @property
    def needs_weapons(self) -> bool:
        return self.weapon is not None

    def why_not(self, rulebook: Rulebook) -> str | None:
        """Why a campaign does not offer this fighter, or None if it does."""
        if self.weapon is None:
            return None
        if not rulebook.options.weapons:
            return f"{self.name} fights with a weapon, and this campaign has none."
        loadout = Loadout(Build(name=self.name, attributes=self.attributes), rulebook)
        weapon, melee = rulebook.weapons[self.weapon], rulebook.techniques["melee"]
        return loadout.ban("weapons", weapon) or loadout.ban("techniques", melee)

    @model_validator(mode="after")
    def _names_real_things(self) -> Self:
        book = core_rulebook()
        require(ATTRIBUTES, self.attributes)
        require(self.techniques, book.techniques)
        require(self.without_ki, {*self.attributes, *self.techniques})
        require([self.motivation], book.motivations)
        require(self.foci, book.foci)
        require((pick.id for pick in self.moves), {*book.maneuvers, *book.weapons})
        keys = {*book.maneuvers, *(pick.key or pick.id for pick in self.moves)}
        require((key for pick in self.moves for key in (pick.of, *(part.use for part in pick.parts)) if key), keys)
        for wish in (self.hook, self.flaw, *self.wishes):
            require([wish.id], book.upgrades if wish.on else {*book.traits, *book.maneuvers})
            require([wish.on] if wish.on else [], keys)
        return self


@cache
def _all(on: tuple[str, ...] = ()) -> tuple[QuickStart, ...]:
    """The game's own, and then those of the modules that are on."""
    if not on:
        return load("quick_starts", QuickStart)
    tables = {id: data for each in on for id, data in modules()[each].catalogue.get("quick_starts", {}).items()}
    return (*_all(), *read("quick_starts", QuickStart, tables))


def quick_starts(rulebook: Rulebook | None = None) -> tuple[QuickStart, ...]:
    """All of them or, given a campaign's rulebook, those that it offers."""
    if rulebook is None:
        return _all()
    return tuple(start for start in _all(rulebook.options.modules) if start.why_not(rulebook) is None)


@lru_cache(maxsize=256)  # each takes dozens of reviews
def quick_start(id: str, rulebook: Rulebook, level: int) -> Build:
    start = next((start for start in _all(rulebook.options.modules) if start.id == id), None)
    if start is None:
        raise NotOffered("There is no such quick start.")
    return build_of(start, rulebook, level)


def build_of(start: QuickStart, rulebook: Rulebook, level: int) -> Build:
    if reason := start.why_not(rulebook):
        raise NotOffered(reason)

    draft = Draft(start.name, rulebook, level, rulebook.options.groove)
    draft.take_motivation((start.motivation, *reversed(list(rulebook.motivations))))
    note = start.motivation_note if draft.build.motivation == start.motivation else ""
    draft.attempt(draft.build.replace(profile=start.profile, motivation_note=note))
    draft.take_foci((*start.foci, *rulebook.foci))
    _grant(draft, start.flaw)
    _grant(draft, start.hook)
    draft.meet_minimums([TraitPick(id=wish.id, note=wish.text) for wish in start.wishes if wish.id in rulebook.traits])

    instead = start.without_ki if rulebook.options.no_ki or draft.loadout.groove.bans_ki else {}
    attributes = {name: instead.get(name, rank) for name, rank in start.attributes.items()}
    techniques = {name: instead.get(name, rank) for name, rank in start.techniques.items()}
    draft.spread_ranks(attributes, techniques)
    for pick in start.moves:
        draft.take_move(pick)
    draft.take_groove_extras()
    for wish in start.wishes:
        if wish.id in rulebook.maneuvers or (draft.has_points and not draft.loadout.ranks[wish.id]):
            _grant(draft, wish)
    _spend_the_rest(draft, start)
    draft.spend_change(attributes, techniques)
    return draft.finished()


def _grant(draft: Draft, wish: Priority) -> bool:
    if wish.on:
        return draft.take_upgrade(wish.id, wish.on)
    if wish.id in draft.rulebook.maneuvers:
        return draft.take_move(Pick(id=wish.id, name=wish.text))
    return draft.take_trait(wish.id, wish.text)


def _spend_the_rest(draft: Draft, start: QuickStart) -> None:
    """More ranks of the fighter's own traits and upgrades for their moves, and then any skill."""
    traits = draft.rulebook.traits
    own = [wish for wish in start.wishes if wish.id in traits and traits[wish.id].stacks]
    upgrades = [Priority(id=id, on=pick.key) for id in _SPARE_UPGRADES for pick in draft.build.maneuvers[:2]]
    for wishes in ([*own, *upgrades], [Priority(id=skill.id) for skill in draft.traits_of("skill")]):
        while wishes := [wish for wish in wishes if draft.has_points and _grant(draft, wish)]:
            pass


@cache
def villains() -> tuple[QuickStart, ...]:
    """For the GM. Give one to `build_of` for a fighter at any level. None needs a weapon."""
    return load("villains", QuickStart)


def renamed(build: Build, name: str, rulebook: Rulebook) -> Build:
    """Under a new name, a ready-made fighter is someone else, and gets a win quote of their own."""
    ready_made = (*_all(rulebook.options.modules), *villains())
    own, after = (build.name, build.profile.win_quote), build.replace(name=name)
    if after.name == build.name or all(own != (each.name, each.profile.win_quote) for each in ready_made):
        return after
    return after.replace(profile=build.profile.replace(win_quote=win_quote(Random(after.name))))
