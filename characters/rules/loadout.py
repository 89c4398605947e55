"""A build combined with its groove: the traits, foci, ranks and free maneuvers that count, and what is banned."""

from collections import Counter
from functools import cached_property

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, FighterEffect, Rulebook, Sum
from campaigns.rulebook.formula import PROFICIENCIES, TAUNT_SKILL
from campaigns.rulebook.schema import Entry, Maneuver, Upgrade

from .build import Build, Pick
from .inactive_modules import without_inactive_modules


class Loadout:
    def __init__(self, build: Build, rulebook: Rulebook) -> None:
        self.build = without_inactive_modules(build, rulebook)
        self.rulebook = rulebook
        self.level = rulebook.levels[build.power_level]
        self.groove = rulebook.grooves.get(build.groove) or rulebook.grooves["classic"]

    @cached_property
    def listed_ranks(self) -> Counter[str]:
        ranks: Counter[str] = Counter()
        for trait in self.build.traits:
            if trait.id in self.rulebook.traits:
                ranks[trait.id] += trait.ranks
        return ranks

    @cached_property
    def free_ranks(self) -> Counter[str]:
        return Counter(id for id in self.groove.traits if not self.ban("traits", self.rulebook.traits[id]))

    @cached_property
    def ranks(self) -> Counter[str]:
        """A trait that is both listed and the groove's is there once."""
        return self.listed_ranks | self.free_ranks

    @cached_property
    def paid_ranks(self) -> Counter[str]:
        return self.listed_ranks - self.free_ranks

    def _sum_effects(self, ranks: Counter[str]) -> Counter[FighterEffect]:
        effects: Counter[FighterEffect] = Counter()
        for id, count in ranks.items():
            effects.update({effect: amount * count for effect, amount in self.rulebook.traits[id].effects.items()})
        return effects

    @cached_property
    def trait_effects(self) -> Counter[FighterEffect]:
        return self._sum_effects(self.ranks)

    @cached_property
    def _extra_slots(self) -> int:
        return self._sum_effects(self.paid_ranks)[FighterEffect.FOCUS_SLOTS]

    @cached_property
    def own_focus_slots(self) -> int:
        """How many foci the player chooses. Under a groove that sets them, only bought slots are left."""
        if self.trait_effects[FighterEffect.SUPER_FINESSE]:
            return 0
        if self.groove.foci is None:
            return max(0, self.rulebook.number("focus-slots") + self.trait_effects[FighterEffect.FOCUS_SLOTS])
        return max(0, self._extra_slots)

    @cached_property
    def foci(self) -> tuple[str, ...]:
        if self.trait_effects[FighterEffect.SUPER_FINESSE]:
            return ()
        own = tuple(id for id in self.build.foci if id in self.rulebook.foci)
        if self.groove.foci is None:
            return own
        kept = max(0, len(self.groove.foci) + min(0, self._extra_slots))
        return self.groove.foci[:kept] + own[: self.own_focus_slots]

    def can_add_focus(self, id: str) -> bool:
        repeats = len(self.foci) - len(set(self.foci))
        return (
            len(self.own_foci) < self.own_focus_slots
            and (id not in self.foci or repeats < self.trait_effects[FighterEffect.DOUBLE_FOCUS])
            and id in self.rulebook.foci
            and not self.ban("foci", self.rulebook.foci[id])
        )

    @property
    def own_foci(self) -> tuple[str, ...]:
        """The player's choices that count. A groove that sets the foci ignores any that there is no slot for."""
        return self.build.foci if self.groove.foci is None else self.build.foci[: self.own_focus_slots]

    @cached_property
    def proficiencies(self) -> dict[str, Sum]:
        return {name: self.derive(name, self._ranks_by_name) for name in PROFICIENCIES}

    @cached_property
    def _ranks_by_name(self) -> dict[str, int]:
        attributes = {name: self.build.attributes[name] for name in ATTRIBUTES}
        return attributes | {name: self.build.techniques.get(name, 0) for name in TECHNIQUES}

    @cached_property
    def values(self) -> dict[str, int]:
        """Everything that a formula may name."""
        taunt = self.ranks[TAUNT_SKILL] * self.rulebook.traits[TAUNT_SKILL].bonus
        return (
            self._ranks_by_name | {name: sum.total for name, sum in self.proficiencies.items()} | {TAUNT_SKILL: taunt}
        )

    def derive(self, name: str, values: dict[str, int] | None = None) -> Sum:
        derived = self.rulebook.derived[name]
        return derived.formula.evaluate(values or self.values, divisor=derived.divisor)

    @property
    def health(self) -> Sum:
        return self.derive("health").at_least(1)

    @cached_property
    def super_limit(self) -> Sum:
        limit = Sum(0).plus(f"{self.groove.name} groove", self.groove.super_limit)
        for id, ranks in self.ranks.items():
            trait = self.rulebook.traits[id]
            limit = limit.plus(trait.name, ranks * trait.effects.get(FighterEffect.SUPER_LIMIT, 0))
        if self.trait_effects[FighterEffect.SUPER_FINESSE]:
            limit = limit.plus("Super Finesse", -limit.total)
        return limit.at_least(0)

    @cached_property
    def gifts(self) -> tuple[Maneuver, ...]:
        """The maneuvers that the fighter has without picking them: the basics, and the groove's."""
        maneuvers = self.rulebook.maneuvers
        basics = (entry for entry in maneuvers.values() if entry.tier == "basic" and entry.option is None)
        given = (*basics, *(maneuvers[id] for id in self.groove.maneuvers))
        return tuple(entry for entry in given if not self.ban("maneuvers", entry))

    @cached_property
    def gift_ids(self) -> frozenset[str]:
        return frozenset(entry.id for entry in self.gifts)

    @property
    def unclaimed_gifts(self) -> list[str]:
        """The free maneuvers and upgrades that the groove leaves the player to place, and that are not placed yet."""
        picks, groove = self.build.maneuvers, self.groove
        left = {
            "maneuvers": Counter(groove.free_maneuvers) - Counter(pick.id for pick in picks),
            "upgrades": Counter(groove.free_upgrades) - Counter(id for pick in picks for id in pick.upgrades),
        }
        return [
            f"{entry.name}{f' × {count}' if count > 1 else ''}{' (an upgrade)' if section == 'upgrades' else ''}"
            for section, counts in left.items()
            for id, count in counts.items()
            if not self.ban(section, entry := self.rulebook.section(section)[id])
        ]

    @cached_property
    def picks(self) -> dict[str, Pick]:
        """Every maneuver by key: the gifts, as the player may have named or upgraded them, and then the rest."""
        return {entry.id: Pick(id=entry.id, key=entry.id) for entry in self.gifts} | {
            pick.key: pick for pick in self.build.maneuvers
        }

    def ban(self, section: str, entry: Entry) -> str | None:
        """Why this fighter may not have the entry, or None if they may."""
        if f"{section}/{entry.id}" in self.rulebook.banned:
            return f"The GM has banned {entry.name}."
        if not self.rulebook.has_option(entry):
            return f"{entry.name} needs the campaign's {entry.option} option."
        in_groove = f"{entry.name} is not allowed in the {self.groove.name} groove"
        if entry.id in self.groove.banned_upgrades and isinstance(entry, Upgrade):
            return f"{in_groove}."
        if type(entry) is Maneuver:  # pydantic's classes make isinstance slow
            uses_ki = entry.type == "ki" or entry.ki > 0
            if entry.tier in self.groove.banned_tiers:
                return f"{in_groove}, which has no {entry.tier}s."
            if uses_ki and self.groove.bans_ki:
                return f"{in_groove}, which has no Ki maneuvers."
            if uses_ki and self.rulebook.options.no_ki:
                return f"{entry.name} uses Ki, and this campaign has no Ki maneuvers."
        return None
