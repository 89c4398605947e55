"""What a build has spent, against what its power level allows. Purchases must be taken out first."""

from collections import Counter
from dataclasses import dataclass, replace

from campaigns.rulebook import ATTRIBUTES, Part, Rulebook, Sum
from campaigns.rulebook.schema import Groove

from .build import Pick
from .loadout import Loadout
from .plugins import active_plugins
from .problems import Code, Step, counted


@dataclass(frozen=True, slots=True)
class Budget:
    code: Code
    thing: str
    step: Step
    spent: int
    allowed: Sum

    @property
    def name(self) -> str:
        return f"{self.thing.capitalize()}s"

    @property
    def left(self) -> int:
        return self.allowed.total - self.spent

    @property
    def over(self) -> int:
        return max(0, -self.left)


def budgets(loadout: Loadout) -> tuple[Budget, ...]:
    found = _usual_budgets(loadout)
    for plugin in active_plugins(loadout.rulebook):
        found = plugin.budgets(loadout, found)
    return found


def _usual_budgets(loadout: Loadout) -> tuple[Budget, ...]:
    if loadout.rulebook.options.character_points:
        return (_character_points(loadout),)
    level, number = loadout.level, loadout.rulebook.number
    taken = selections(loadout)

    def allowance(amount: int) -> Sum:
        return Sum.of(Part(f"{amount} at power level {level.id}", amount))

    specials = Budget("special-count", "special", "maneuvers", taken["special"], allowance(level.specials))
    most_supers = 0 if "super" in loadout.groove.banned_tiers else level.supers
    supers = Budget("super-count", "super", "maneuvers", taken["super"], allowance(most_supers))
    unused_specials, unused_supers = conversions(loadout, specials.left, supers.left)
    supports = (
        allowance(level.support_traits)
        .plus("flaws", _paying_flaws(loadout))
        .plus("unused specials", unused_specials * number("selection-worth"))
        .plus("unused supers", unused_supers * number("selection-worth"))
        .plus("own groove", _groove_adjustment(loadout.groove, loadout.rulebook))
    )
    attributes = sum(loadout.values[name] for name in ATTRIBUTES)
    return (
        Budget("attribute-points", "attribute point", "attributes", attributes, allowance(level.attribute_points)),
        Budget("technique-points", "technique point", "techniques", _ranks(loadout), allowance(level.technique_points)),
        specials,
        supers,
        Budget("support-count", "support trait", "traits", taken["support"], supports),
    )


def conversions(loadout: Loadout, specials_left: int, supers_left: int) -> tuple[int, int]:
    """How many unused specials, and how many unused supers, count as support traits."""
    specials, supers = max(0, specials_left), max(0, supers_left)
    if not loadout.rulebook.options.one_conversion:
        return specials, supers
    for_weapons = min(specials, _big_weapons(loadout))  # these specials are spent, not converted
    return (for_weapons + 1, 0) if specials > for_weapons else (for_weapons, min(1, supers))


def as_traded(loadout: Loadout, spending: tuple[Budget, ...]) -> tuple[Budget, ...]:
    """The budgets to show. An unused special or super turns into support traits only once those are needed.

    So nothing is counted twice, and the support traits do not fall as moves are picked. Supers are traded first.
    """
    by_code = {budget.code: budget for budget in spending}
    worth = loadout.rulebook.number("selection-worth")
    if "support-count" not in by_code or not worth:
        return spending
    supports, selected = by_code["support-count"], (by_code["special-count"], by_code["super-count"])
    unused = conversions(loadout, *(budget.left for budget in selected))
    spare = max(0, supports.left // worth)
    allowed = Sum.of(*(part for part in supports.allowed.parts if not part.text.startswith("unused ")))
    for budget, count in zip(selected, unused, strict=True):
        kept = min(count, spare)
        spare, traded = spare - kept, count - kept
        allowed = allowed.plus(f"traded {budget.thing}s", traded * worth)
        by_code[budget.code] = replace(budget, allowed=budget.allowed.plus("traded for support traits", -traded))
    return tuple((by_code | {supports.code: replace(supports, allowed=allowed)}).values())


def _big_weapons(loadout: Loadout) -> int:
    weapons = loadout.rulebook.weapons
    owned = (weapons[pick.id] for pick in loadout.build.maneuvers if pick.id in weapons)
    return sum(weapon.bought_as == "special" and not loadout.ban("weapons", weapon) for weapon in owned)


def overspent(budget: Budget) -> str:
    too_many = f"{counted(budget.over, budget.thing)} too many"
    if budget.allowed.total < 0:
        return f"{too_many}: the groove alone costs {-budget.allowed.total} more than you have."
    return f"{too_many}: {budget.spent} of {budget.allowed}."


def selections(loadout: Loadout) -> Counter[str]:
    """How many special, super and support selections the build uses. What is free or banned uses none."""
    rulebook = loadout.rulebook
    free_moves = Counter(loadout.groove.maneuvers) + Counter(loadout.groove.free_maneuvers)
    free_upgrades = Counter(loadout.groove.free_upgrades)
    taken: Counter[str] = Counter()
    for pick in loadout.build.maneuvers:
        if pick_ban(loadout, pick):
            continue
        if weapon := rulebook.weapons.get(pick.id):
            # A big weapon is a special or two support traits. An unused special is worth just that, so this is both.
            taken["support"] += 1 if weapon.bought_as == "support" else rulebook.number("selection-worth")
        elif (entry := rulebook.maneuvers.get(pick.id)) and not _use_up(free_moves, pick.id):
            taken[entry.tier] += 1
        for id in pick.upgrades:
            upgrade = rulebook.upgrades.get(id)
            if upgrade and not loadout.ban("upgrades", upgrade) and not _use_up(free_upgrades, id):
                taken["support"] += 1
    taken["support"] += _paid_ranks(loadout, "skill", "edge", "hook")
    for plugin in active_plugins(rulebook):
        taken.update(plugin.selections(loadout))
    return taken


def pick_ban(loadout: Loadout, pick: Pick) -> str | None:
    """Why the fighter may not have this pick. A bigger version of a banned move is banned with it."""
    rulebook = loadout.rulebook
    if weapon := rulebook.weapons.get(pick.id):
        return loadout.ban("weapons", weapon)
    lineage = [pick]
    while len(lineage) < 3 and (base := loadout.build.pick(lineage[-1].of or "")):
        lineage.append(base)
    entries = (rulebook.maneuvers[each.id] for each in lineage if each.id in rulebook.maneuvers)
    return next(filter(None, (loadout.ban("maneuvers", entry) for entry in entries)), None)


def _use_up(free: Counter[str], id: str) -> bool:
    free[id] -= 1
    return free[id] >= 0


def _ranks(loadout: Loadout) -> int:
    techniques = loadout.rulebook.techniques.values()
    return sum(max(0, loadout.values[entry.id]) for entry in techniques if not loadout.ban("techniques", entry))


def _paid_ranks(loadout: Loadout, *kinds: str) -> int:
    traits = loadout.rulebook.traits
    return sum(
        ranks
        for id, ranks in loadout.paid_ranks.items()
        if traits[id].kind in kinds and not loadout.ban("traits", traits[id])
    )


def _paying_flaws(loadout: Loadout) -> int:
    return min(_paid_ranks(loadout, "flaw"), loadout.rulebook.number("paying-flaws"))


def _groove_adjustment(groove: Groove, rulebook: Rulebook) -> int:
    usual = rulebook.grooves.get(rulebook.options.groove)
    return usual.adjustment - groove.adjustment if usual and rulebook.options.own_groove else 0


def groove_price(id: str, rulebook: Rulebook) -> str:
    """What a player who picks this groove pays or receives."""
    change, thing = _groove_adjustment(rulebook.grooves[id], rulebook), "support trait"
    if rulebook.options.character_points:
        change, thing = change * rulebook.number("points-support"), "character point"
    return f"{'Gives' if change > 0 else 'Costs'} {counted(abs(change), thing)}" if change else "Free"


def point_prices(rulebook: Rulebook) -> dict[Step, str]:
    """What each step's choices cost, in a campaign that builds from character points."""
    number = rulebook.number
    support = number("points-support")
    return {
        "attributes": (
            f"Each rank above {number('points-free-rank')} costs {counted(number('points-attribute'), 'point')}, "
            f"and each below it returns {number('points-attribute-refund')}."
        ),
        "techniques": f"Each rank costs {counted(number('points-technique'), 'point')}.",
        "maneuvers": (
            f"A special or a super costs {counted(number('points-maneuver'), 'point')}. "
            f"A support move or an upgrade is one support trait, which costs {support}."
        ),
        "traits": (
            f"A support trait costs {counted(support, 'point')}. "
            f"Each of the first {number('paying-flaws')} flaws returns {number('points-flaw')}."
        ),
    }


def _character_points(loadout: Loadout) -> Budget:
    number, level = loadout.rulebook.number, loadout.level
    taken = selections(loadout)
    steps = [loadout.values[name] - number("points-free-rank") for name in ATTRIBUTES]
    spent = (
        sum(step * number("points-attribute" if step > 0 else "points-attribute-refund") for step in steps)
        + _ranks(loadout) * number("points-technique")
        + (taken["special"] + taken["super"]) * number("points-maneuver")
        + taken["support"] * number("points-support")
    )
    allowed = (
        Sum.of(Part(f"{level.character_points} at power level {level.id}", level.character_points))
        .plus("flaws", _paying_flaws(loadout) * number("points-flaw"))
        .plus("own groove", _groove_adjustment(loadout.groove, loadout.rulebook) * number("points-support"))
    )
    return Budget("character-points", "character point", "attributes", spent, allowed)
