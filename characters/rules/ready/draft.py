"""Building a fighter one choice at a time, keeping only the choices that the rules allow.

Legality is asked of `review` and never worked out here, so a draft follows every groove, ban and house rule.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle

from campaigns.rulebook import ATTRIBUTES, FighterEffect, MoveEffect, Rulebook
from campaigns.rulebook.schema import Maneuver, Trait, TraitKind

from .. import edits
from ..budgets import selections
from ..build import Build, Pick, TraitPick
from ..legality import review
from ..loadout import Loadout
from ..movelist import MoveList

_NEEDS_A_BAR = {
    MoveEffect.GAINS_SUPER,
    MoveEffect.SUPER_PER_AP,
    FighterEffect.DESPERATION,
    FighterEffect.DOUBLE_FOCUS,
    FighterEffect.FADING_SUPER,
    FighterEffect.FOCUS_SLOTS,
    FighterEffect.SUPER_BOOSTING,
    FighterEffect.SUPER_LIMIT,
}


class Draft:
    def __init__(self, name: str, rulebook: Rulebook, level: int, groove: str) -> None:
        self.rulebook = rulebook
        self.build = Build(name=name, power_level=level, groove=groove, attributes=dict.fromkeys(ATTRIBUTES, 1))
        self.loadout = Loadout(self.build, rulebook)
        self.review = review(self.build, rulebook)

    def attempt(self, build: Build) -> bool:
        """Keep a changed build, unless the change brings a new problem."""
        found = review(build, self.rulebook)
        if build == self.build or not set(found.problems) <= set(self.review.problems):
            return False
        self.build, self.loadout, self.review = build, Loadout(build, self.rulebook), found
        return True

    @property
    def has_points(self) -> bool:
        """Whether a support trait can still be paid for."""
        price = self.rulebook.number("points-support") if self.rulebook.options.character_points else 1
        return self.review.budgets[-1].left >= price

    def traits_of(self, kind: TraitKind) -> list[Trait]:
        return [trait for trait in self.rulebook.traits.values() if trait.kind == kind]

    def _is_pointless(self, entry: Maneuver | Trait) -> bool:
        if FighterEffect.SUPER_FINESSE in entry.effects:  # it would waste what was spent on the bar
            effects = {effect for move in MoveList(self.loadout).moves.values() for effect in move.effects}
            return not _NEEDS_A_BAR.isdisjoint({*effects, *self.loadout.trait_effects})
        if FighterEffect.OVERSIZED_WEAPON in entry.effects:
            owned = [self.rulebook.weapons[p.id] for p in self.build.maneuvers if p.id in self.rulebook.weapons]
            return all(weapon.least_strength <= self.loadout.values["strength"] for weapon in owned)
        return not self.loadout.super_limit.total and not _NEEDS_A_BAR.isdisjoint(entry.effects)

    def _can_pay(self, cost: int) -> bool:
        return cost <= self.loadout.super_limit.total

    def take_motivation(self, ids: Iterable[str]) -> None:
        any(self.attempt(self.build.replace(motivation=id)) for id in ids)

    def take_foci(self, ids: Iterable[str]) -> None:
        for id in ids:
            if len(self.build.foci) < self.loadout.own_focus_slots:
                self.attempt(self.build.replace(foci=(*self.build.foci, id)))

    def take_trait(self, id: str, note: str = "") -> bool:
        trait = self.rulebook.traits[id]
        if self.loadout.free_ranks[id] or self._is_pointless(trait):
            return False
        return self.attempt(edits.add_trait_rank(self.build, id, note, own_line=trait.kind == "hook"))

    def take_move(self, pick: Pick) -> bool:
        """Take a maneuver or a weapon. One that the fighter has for free only gets its name."""
        if any(gift.id == pick.id for gift in self.loadout.gifts):
            return bool(pick.name) and self.attempt(edits.change_pick(self.build, pick.id, name=pick.name))
        if (pick.key or pick.id) in self.loadout.picks:
            return False
        entry = self.rulebook.maneuvers.get(pick.id)
        if entry and (self._is_pointless(entry) or (entry.tier != "super" and not self._can_pay(entry.super))):
            return False
        if entry and self.rulebook.options.character_points and not self._has_usual_room(entry):
            return False
        return self.attempt(edits.add_pick(self.build, pick))

    def _has_usual_room(self, entry: Maneuver) -> bool:
        """Character points set no limit on specials and supers, but a fighter who buys nothing else plays badly."""
        most = {"special": self.loadout.level.specials, "super": self.loadout.level.supers}.get(entry.tier)
        free = self.loadout.groove.free_maneuvers.get(entry.id, 0) > sum(p.id == entry.id for p in self.build.maneuvers)
        return most is None or free or selections(self.loadout)[entry.tier] < most

    def take_upgrade(self, id: str, key: str) -> bool:
        finesse = self.loadout.trait_effects[FighterEffect.SUPER_FINESSE]
        usable = any(
            self._can_pay(change.super) or (finesse and MoveEffect.EX in change.effects)
            for change in self.rulebook.upgrades[id].changes
        )
        return usable and key in self.loadout.picks and self.attempt(edits.add_upgrade(self.build, key, id))

    def meet_minimums(self, liked: Sequence[TraitPick]) -> None:
        """Take the skills and hooks that the campaign asks for, and flaws to pay for them if nothing else will."""
        options = self.rulebook.options
        wanted: dict[TraitKind, int] = {"hook": options.least_hooks, "skill": options.least_skills}
        for kind, least in wanted.items():
            choices = [pick for pick in liked if self.rulebook.traits[pick.id].kind == kind]
            choices += [TraitPick(id=t.id) for t in self.traits_of(kind) if all(t.id != c.id for c in choices)]
            for _, pick in zip(range(least * len(choices)), cycle(choices), strict=False):
                if self._ranks_of(kind) >= least:
                    break
                if not self.has_points and self._ranks_of("flaw") < self.rulebook.number("paying-flaws"):
                    any(self.take_trait(flaw.id) for flaw in self.traits_of("flaw") if not flaw.effects)
                self.take_trait(pick.id, pick.note)

    def _ranks_of(self, kind: TraitKind) -> int:
        return sum(ranks for id, ranks in self.loadout.paid_ranks.items() if self.rulebook.traits[id].kind == kind)

    def spread_ranks(self, attributes: Mapping[str, int], techniques: Mapping[str, int]) -> None:
        """Spend the level's attribute and technique points in proportion to these weights."""
        level = self.loadout.level
        for weights, points in ((attributes, level.attribute_points), (techniques, level.technique_points)):
            spent = sum(edits.rank_of(self.build, name) for name in weights)
            builds = [build for _, build in zip(range(points - spent), self._raises(weights), strict=False)]
            any(self.attempt(build) for build in reversed(builds))

    def spend_change(self, attributes: Mapping[str, int], techniques: Mapping[str, int]) -> None:
        """Under character points, put what is left into ranks."""
        for weights in (techniques, attributes) if self.rulebook.options.character_points else ():
            all(self.attempt(build) for build in self._raises(weights))

    def _raises(self, weights: Mapping[str, int]) -> Iterator[Build]:
        """Ever better builds, a rank at a time, each going where the ranks lag furthest behind the weights."""
        build, techniques = self.build, self.rulebook.techniques
        names = [name for name in weights if name in ATTRIBUTES or not self.loadout.ban("techniques", techniques[name])]
        while ranks := {n: rank for n in names if (rank := edits.rank_of(build, n)) < self.loadout.level.rank_cap}:
            _, name = min(((rank + 0.5) / weights[n] if rank else 0, n) for n, rank in ranks.items())
            build = edits.set_rank(build, name, ranks[name] + 1)
            yield build

    def take_groove_extras(self) -> None:
        """The free Mega-Attacks and upgrades that some grooves leave the player to place."""
        groove = self.loadout.groove
        for id, count in groove.free_maneuvers.items():
            for _ in range(count - sum(pick.id == id for pick in self.build.maneuvers)):
                any(self.take_move(pick) for pick in self.versions(id))
        for id, count in groove.free_upgrades.items():
            for _ in range(count - sum(pick.upgrades.count(id) for pick in self.build.maneuvers)):
                any(self.take_upgrade(id, pick.key) for pick in self.build.maneuvers)

    def versions(self, id: str) -> list[Pick]:
        """The picks that a maneuver could be. One that enlarges another has a version for each move."""
        if self.rulebook.maneuvers[id].kind != "enhanced":
            return [Pick(id=id)]
        done = {pick.of for pick in self.build.maneuvers if pick.id == id}
        bases = (pick for pick in self.build.maneuvers if pick.key not in done)
        return [Pick(id=id, key=f"{id.split('-')[0]}-{base.key}"[:80], of=base.key) for base in bases]

    def finished(self) -> Build:
        """The build, with its moves in the order of a move list."""
        order = {"special": 1, "super": 2, "support": 3, "basic": 4}
        maneuvers = self.rulebook.maneuvers
        picks = sorted(self.build.maneuvers, key=lambda p: order[maneuvers[p.id].tier] if p.id in maneuvers else 0)
        return self.build.replace(maneuvers=picks)
