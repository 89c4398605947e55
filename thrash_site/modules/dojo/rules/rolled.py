"""Fighters whose ranks come from the d100 table."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.rulebook import ATTRIBUTES, Part, Sum
from characters.rules import Build, Problem, edits
from characters.rules.budgets import Budget
from characters.rules.growth import as_first_built
from characters.rules.loadout import Loadout
from characters.rules.problems import Code

from . import schema
from .student import MAIN_TECHNIQUES, DojoData

FIGHTING = "fighting"


def ranks(data: DojoData, loadout: Loadout) -> dict[str, int]:
    """The rolled ranks, by attribute and main technique, capped by the level that the fighter was built at."""
    rulebook = loadout.rulebook
    rolled = {id: schema.rows()[id].rank(die) for id, die in data.dice.items()}
    if rolled:
        rolled[data.main] = max(rolled.pop(FIGHTING), rulebook.number("dojo-main-technique"))
    return {name: min(rank, rulebook.levels[loadout.build.base_level].rank_cap) for name, rank in rolled.items()}


def with_ranks(build: Build, data: DojoData, loadout: Loadout) -> Build:
    """The build with the rolled ranks, plus those bought in play."""
    for name, rank in ranks(data, loadout).items():
        bought = sum(name in (purchase.attribute, purchase.technique) for purchase in build.advances)
        build = edits.set_rank(build, name, rank + bought)
    return build


def problems(data: DojoData, loadout: Loadout) -> Iterator[Problem]:
    """Ranks that differ from the roll. These have a budget's code, so they bar no purchase and do not bind an NPC."""
    if not (rolled := ranks(data, loadout)):
        return
    first = as_first_built(loadout.build)[0] if loadout.build.advances else loadout.build
    code: Code = "character-points" if loadout.rulebook.options.character_points else "attribute-points"
    for name, rank in rolled.items():
        if (held := edits.rank_of(first, name)) != rank:
            message = f"{name.title()} was rolled as {rank}, not {held}."
            yield Problem(code, message, "attributes" if name in ATTRIBUTES else "techniques", name)
    for name in MAIN_TECHNIQUES:
        if name != data.main and edits.rank_of(first, name) > rolled[data.main]:
            message = f"{name.title()} cannot be above the main technique, {data.main.title()} {rolled[data.main]}."
            yield Problem(code, message, "techniques", name)


def outside_budget(budget: Budget, loadout: Loadout) -> Budget:
    """Among character points, rolled attributes cost what the level's attribute points would."""
    if budget.code == "attribute-points":
        return replace(budget, allowed=Sum.of(Part(f"{budget.spent}, as rolled", budget.spent)))
    if budget.code != "character-points":
        return budget
    number = loadout.rulebook.number
    steps = [loadout.values[name] - number("points-free-rank") for name in ATTRIBUTES]
    paid = sum(step * number("points-attribute" if step > 0 else "points-attribute-refund") for step in steps)
    usual = loadout.level.attribute_points - len(ATTRIBUTES) * number("points-free-rank")
    return replace(budget, spent=budget.spent - paid + usual * number("points-attribute"))
