"""The builder's eight steps, and what each one shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from campaigns.rulebook import FighterEffect, Rulebook
from campaigns.rulebook.schema import Entry
from characters.rules import Build, Move
from characters.rules.budgets import groove_price
from characters.rules.caching import cached_by_build
from characters.rules.commands import trait_handles
from characters.rules.edits import rank_of
from characters.rules.fan_terms import entry_document, matching
from characters.rules.legality import most_ranks
from characters.rules.loadout import Loadout
from characters.rules.movelist import MoveList
from characters.rules.offers import Offer, OfferGroup
from characters.rules.outline import TIERS, TRAIT_KINDS, move_row
from characters.rules.problems import Step as StepId
from characters.rules.ready import StyleGuide, style_guides
from characters.rules.ready.names import NAMED_TIERS

from .move_editor import editor_for

Context = dict[str, Any]
TOP_RANK = 12


@dataclass(frozen=True)
class BuilderContext:
    """The draft, as one person is working on it."""

    build: Build
    rulebook: Rulebook
    is_npc: bool
    is_gm: bool
    query: str = ""  # what they are searching the shelves for

    @cached_property
    def loadout(self) -> Loadout:
        return Loadout(self.build, self.rulebook)

    @cached_property
    def moves(self) -> Mapping[str, Move]:
        return _moves(self.build, self.rulebook)

    def offers(self, of: Callable[..., list[Offer]], *args: str) -> list[Offer]:
        """The cached result of a method of `OfferGroup`."""
        return _offers(self.build, self.rulebook, self.is_npc, of, *args)

    @property
    def guide(self) -> StyleGuide | None:
        style = self.build.profile.style.casefold()
        return next((guide for guide in style_guides() if guide.name.casefold() == style), None)

    def open_to_choose(self, section: str, chosen: object = None) -> list[Entry]:
        loadout = self.loadout
        entries = self.rulebook.section(section).values()
        return [entry for entry in entries if entry.id == chosen or not loadout.ban(section, entry)]


def _concept(draft: BuilderContext) -> Context:
    options = draft.rulebook.options
    grooves = draft.open_to_choose("grooves", draft.build.groove) if options.own_groove else []
    return {
        "guides": [guide for guide in style_guides() if options.weapons or not guide.needs_weapons],
        "grooves": grooves,
        "groove_prices": {} if draft.is_npc else {each.id: groove_price(each.id, draft.rulebook) for each in grooves},
        "levels": draft.rulebook.levels.values() if draft.is_npc else [],
    }


def _motivation(draft: BuilderContext) -> Context:
    return {"motivations": draft.open_to_choose("motivations", draft.build.motivation)}


def _ranks(section: str, least: int) -> Callable[[BuilderContext], Context]:
    def context(draft: BuilderContext) -> Context:
        loadout, build = draft.loadout, draft.build
        cap = loadout.level.rank_cap
        rows = []
        for id, entry in draft.rulebook.section(section).items():
            rank = rank_of(build, id)
            if rank or not loadout.ban(section, entry):
                top = max(cap, TOP_RANK) if draft.is_gm else cap  # only the GM can allow a rank past the cap
                rows.append((entry, rank, sorted({*range(least, top + 1), max(least, rank)})))
        strays = [name for name in getattr(build, section) if name not in draft.rulebook.section(section)]
        return {"rank_rows": rows, "cap": cap, "suggested": getattr(draft.guide, section, ()), "strays": strays}

    return context


def _foci(draft: BuilderContext) -> Context:
    loadout = draft.loadout
    own = loadout.own_foci
    entries = draft.rulebook.foci.values()
    return {
        "has_finesse": bool(loadout.trait_effects[FighterEffect.SUPER_FINESSE]),
        "focus_slots": loadout.own_focus_slots,
        "empty_slots": max(0, loadout.own_focus_slots - len(own)),
        "groove_foci": [draft.rulebook.foci[id] for id in loadout.groove.foci or ()],
        "focus_rows": [
            (entry, own.count(entry.id), loadout.can_add_focus(entry.id))
            for entry in entries
            if entry.id in own or not loadout.ban("foci", entry)
        ],
        "stray_foci": [id for id in own if id not in draft.rulebook.foci],
    }


def _grouped(offers: list[Offer], titles: dict[str, str]) -> list[tuple[str, str, list[Offer]]]:
    groups = [(id, title, [offer for offer in offers if offer.group == id]) for id, title in titles.items()]
    return [group for group in groups if group[2]]


def _shelves(draft: BuilderContext, offers: list[Offer], titles: dict[str, str]) -> Context:
    found = matching(draft.query, offers, lambda each: entry_document(each.section, each.entry)) if draft.query else []
    return {"shelves": _grouped(offers, titles), "query": draft.query, "found": found}


@cached_by_build
def _moves(build: Build, rulebook: Rulebook) -> Mapping[str, Move]:
    cap = rulebook.options.av_cap
    return {key: move.capped(cap) for key, move in MoveList(Loadout(build, rulebook)).moves.items()}


@cached_by_build
def _offers(build: Build, rulebook: Rulebook, is_npc: bool, of: Callable[..., list[Offer]], *args: str) -> list[Offer]:
    return of(OfferGroup(build, rulebook, budgeted=not is_npc), *args)


def _maneuvers(draft: BuilderContext) -> Context:
    moves, gifts = draft.moves, draft.loadout.gift_ids
    suggested = (*draft.guide.maneuvers, *draft.guide.weapons) if draft.guide else ()
    offers = sorted(draft.offers(OfferGroup.maneuvers), key=lambda offer: offer.entry.id not in suggested)
    titles = {"special": TIERS["special"], "super": TIERS["super"], "support": TIERS["support"], "weapon": "Weapons"}
    return _shelves(draft, offers, titles) | {
        "picked": [(pick, moves.get(pick.key)) for pick in draft.build.maneuvers if pick.key not in gifts],
        "given": [move for key, move in moves.items() if key in gifts],
        "unclaimed_gifts": draft.loadout.unclaimed_gifts,
        "suggested": suggested,
    }


def one_move(draft: BuilderContext, key: str) -> Context:
    pick, move = draft.loadout.picks[key], draft.moves.get(key)
    return {
        "pick": pick,
        "row": move and move_row(move, draft.rulebook),
        "entry": draft.rulebook.maneuvers.get(pick.id) or draft.rulebook.weapons.get(pick.id),
        "is_gift": key in draft.loadout.gift_ids,
        "shaping": editor_for(draft.build, draft.rulebook, key),
        "held_upgrades": [(id, draft.rulebook.upgrades.get(id)) for id in pick.upgrades],
        "upgrade_offers": draft.offers(OfferGroup.upgrades, key),
    }


def _trait_lines(draft: BuilderContext) -> Context:
    loadout, traits = draft.loadout, draft.rulebook.traits
    lines = []
    for handle, pick in zip(trait_handles(draft.build), draft.build.traits, strict=True):
        entry = traits.get(pick.id)
        stacks = entry is not None and entry.kind != "hook" and most_ranks(loadout, pick.id) != 1
        lines.append({"handle": handle, "pick": pick, "entry": entry, "stacks": stacks})
    return {"trait_lines": lines, "groove_traits": [traits[id] for id in loadout.free_ranks]}


def _traits(draft: BuilderContext) -> Context:
    return _trait_lines(draft) | _shelves(draft, draft.offers(OfferGroup.traits), TRAIT_KINDS) | {"suggested": ()}


def after_approval(draft: BuilderContext) -> Context:
    """What stays free to edit: names, notes, and any empty focus slot."""
    named = [(draft.loadout.picks[key], move) for key, move in draft.moves.items()]
    return _trait_lines(draft) | _foci(draft) | {"named_moves": sorted(named, key=lambda each: each[1].tier == "basic")}


def _overview(draft: BuilderContext) -> Context:
    named = (move for move in draft.moves.values() if move.tier in NAMED_TIERS)
    return {"named_moves": [(draft.loadout.picks[it.key], it, draft.rulebook.maneuvers.get(it.id)) for it in named]}


@dataclass(frozen=True)
class BuilderStep:
    id: StepId | Literal["overview"]
    label: str
    title: str
    context: Callable[[BuilderContext], Context]
    budgets: tuple[str, ...] = ()  # the codes of those that it spends


STEPS = (
    BuilderStep("concept", "Concept", "Who are you?", _concept),
    BuilderStep("motivation", "Motivation", "Why do you fight?", _motivation),
    BuilderStep("attributes", "Attributes", "Body and mind", _ranks("attributes", 1), ("attribute-points",)),
    BuilderStep("foci", "Super", "Your Super bar", _foci),
    BuilderStep("techniques", "Techniques", "What have you trained?", _ranks("techniques", 0), ("technique-points",)),
    BuilderStep("maneuvers", "Moves", "Your move list", _maneuvers, ("special-count", "super-count", "support-count")),
    BuilderStep("traits", "Traits", "Everything else about you", _traits, ("support-count",)),
    BuilderStep("profile", "Profile", "The finishing touches", lambda draft: {}),
)
COMPARED = ("techniques", "maneuvers", "traits", "profile")  # from here on, the Action Values mean something
# Outside the eight: one page with what makes a finished draft the player's own.
OVERVIEW = BuilderStep("overview", "Overview", "Meet your fighter", _overview)
