"""What a fighter could take next, what it would do for them, and why not.

Each refusal comes from trying the change and reviewing it, so there is no second copy of a rule here.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.rulebook import Rulebook
from campaigns.rulebook.schema import Entry, Upgrade

from . import edits
from .build import MOST_MANEUVERS, MOST_TRAITS, MOST_UPGRADES, Build, Pick, unused_key
from .commands import AddTrait, first_guess
from .compare import Difference, move_differences
from .legality import most_ranks, review_choices
from .loadout import Loadout
from .move import Move
from .movelist import MoveList
from .problems import Problem
from .weapons import WEAPON_STRIKE


@dataclass(frozen=True, slots=True)
class Offer:
    section: str
    entry: Entry
    group: str  # a tier, a kind of trait, "weapon" or "upgrade"
    why_not: str | None
    taken: bool = False
    move: Move | None = None
    differences: tuple[Difference, ...] = ()

    def __hash__(self) -> int:
        return hash((self.entry.id, self.why_not, self.move))


class OfferGroup:
    def __init__(self, build: Build, rulebook: Rulebook, *, budgeted: bool = True) -> None:
        """Purchases and NPCs are outside the budgets."""
        module_items = [bought for bought in build.advances if bought.item]  # these are held only as purchases
        self.build = build if budgeted else build.replace(advances=module_items, built_at_level=None)
        self.rulebook = rulebook
        self.budgeted = budgeted
        self.loadout = Loadout(self.build, rulebook)
        self.move_list = MoveList(self.loadout)
        problems, budgets = review_choices(self.loadout)
        self._known = {*problems, *self.move_list.problems}
        self._over = {budget.code: budget.over for budget in budgets}

    def maneuvers(self) -> list[Offer]:
        if len(self.build.maneuvers) >= MOST_MANEUVERS:
            return []
        held = {pick.id for pick in self.loadout.picks.values()}
        entries: list[tuple[str, Entry, str]] = [
            *(("maneuvers", entry, entry.tier) for entry in self.rulebook.maneuvers.values() if entry.tier != "basic"),
            *(("weapons", entry, "weapon") for entry in self.rulebook.weapons.values()),
        ]
        offers = []
        for section, entry, group in entries:
            if self.rulebook.has_option(entry) and entry.id != WEAPON_STRIKE:
                pick = first_guess(self.move_list, entry.id).replace(key=unused_key(entry.id, self.loadout.picks))
                move, problems = self.move_list.preview(pick)
                why_not = self.why_not(edits.add_pick(self.build, pick), problems)
                move = move and move.capped(self.rulebook.options.av_cap)
                offers.append(Offer(section, entry, group, why_not, entry.id in held, move))
        return offers

    def fitting_upgrades(self, key: str) -> list[Upgrade]:
        """The quick part of `upgrades`, which tries none of them."""
        move = self.move_list.moves.get(key)
        if move is None or (len(self.build.maneuvers) >= MOST_MANEUVERS and not self.build.pick(key)):
            return []
        if len(self.loadout.picks[key].upgrades) >= MOST_UPGRADES:
            return []
        upgrades = self.rulebook.upgrades.values()
        return [each for each in upgrades if move.first_fitting(each.changes) and self.rulebook.has_option(each)]

    def upgrades(self, key: str) -> list[Offer]:
        """Those that fit this move, each with its before and after."""
        offers = []
        for upgrade in self.fitting_upgrades(key):
            before, pick = self.move_list.moves[key], self.loadout.picks[key]
            upgraded = pick.replace(key=unused_key(key, self.loadout.picks), upgrades=(*pick.upgrades, upgrade.id))
            after, problems = self.move_list.preview(upgraded)
            repeats = [each for each in problems if each.code == "upgrade-fit" and upgrade.name in each.message]
            if after and not repeats:
                why_not = self.why_not(edits.add_upgrade(self.build, key, upgrade.id))
                cap = self.rulebook.options.av_cap
                changes = (*move_differences(before.capped(cap), after.capped(cap)), *self._room(key, upgraded))
                if cap and not changes and move_differences(before, after):
                    why_not = why_not or f"{before.name} is at the cap of {cap} on Action Values already."
                meter = self.move_list.combo_meters.get(upgraded.key)
                if meter and meter.cap and not changes and any(change.holds for change in upgrade.changes):
                    why_not = why_not or f"It would add no room to {before.name}: {meter.cap}."
                offers.append(Offer("upgrades", upgrade, "upgrade", why_not, differences=changes))
        return offers

    def traits(self) -> list[Offer]:
        if len(self.build.traits) >= MOST_TRAITS:
            return []
        offers = []
        for trait in self.rulebook.traits.values():
            held = self.loadout.ranks[trait.id]
            if self.rulebook.has_option(trait) and not (held and most_ranks(self.loadout, trait.id) == 1):
                why_not = self.loadout.ban("traits", trait) or self.why_not(
                    AddTrait(id=trait.id).apply(self.build, self.rulebook)
                )
                offers.append(Offer("traits", trait, trait.kind, why_not, taken=held > 0))
        return offers

    def _room(self, key: str, upgraded: Pick) -> list[Difference]:
        before, after = (self.move_list.combo_meters.get(each) for each in (key, upgraded.key))
        if before and after and before.room != after.room:
            return [Difference("", "room", f"{before.room} AP", f"{after.room} AP")]
        return []

    def why_not(self, candidate: Build, more: Iterable[Problem] = ()) -> str | None:
        problems, budgets = review_choices(Loadout(candidate, self.rulebook))
        new = [problem for problem in (*problems, *more) if problem not in self._known]
        # A trait that takes focus slots away is fine; the player then drops a focus.
        if rule := next((each for each in new if each.code not in (*self._over, "foci-count")), None):
            return rule.message
        over = next((budget for budget in budgets if budget.over > self._over[budget.code]), None)
        return f"No {over.thing}s left." if over and self.budgeted else None
