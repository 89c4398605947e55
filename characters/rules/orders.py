"""Spending Advances: what an order costs and changes, and undoing one."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ValidationError

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, Rulebook

from . import combos, edits, prices
from .budgets import pick_ban
from .build import Build, BuildPart, Pick, Purchase
from .commands import NotPossible
from .compare import Difference, differences
from .growth import describe, forget, grow, take_back
from .legality import review
from .loadout import Loadout
from .movelist import MoveList
from .problems import Problem
from .sheet import make_sheet


class Order(BuildPart):
    """A purchase that has not been made yet. `pick` is the new maneuver, or an upgraded combo's new parts."""

    format: Literal["thrash-order/1"] = "thrash-order/1"
    purchase: Purchase
    pick: Pick | None = None


@dataclass(frozen=True, slots=True)
class Quote:
    label: str
    price: int
    after: Build
    problems: tuple[Problem, ...]  # the new ones, which stand in its way
    differences: tuple[Difference, ...]


def quote(order: Order, build: Build, rulebook: Rulebook) -> Quote:
    """Raises NotPossible if the order makes no sense for this fighter."""
    purchase = order.purchase
    loadout = Loadout(build, rulebook)
    pick = _checked_pick(order, loadout)
    ban = ban_on(purchase, loadout)
    try:
        after = grow(build, rulebook, purchase, pick)
    except ValidationError:
        raise NotPossible(f"{build.name} cannot hold any more of those.") from None
    if name := purchase.attribute or purchase.technique:
        label = f"{name.title()} {edits.rank_of(build, name)} → {edits.rank_of(after, name)}"
    else:
        label = describe(after.advances[-1], after, rulebook)
    return Quote(
        label=label,
        price=prices.price(purchase, build, rulebook, pick),
        after=after,
        problems=(Problem("banned", ban, "concept"),) if ban else _new_problems(build, after, rulebook),
        differences=tuple(differences(make_sheet(build, rulebook), make_sheet(after, rulebook))),
    )


def ban_on(purchase: Purchase, loadout: Loadout) -> str | None:
    """A fighter keeps what was banned after they took it, but buys no more of it, and no upgrades for it."""
    if item := prices.module_item_for(purchase, loadout.build, loadout.rulebook):
        return item.why_not
    if purchase.on in loadout.picks and (ban := pick_ban(loadout, loadout.picks[purchase.on])):
        return ban
    wanted = {"techniques": purchase.technique, "traits": purchase.trait, "upgrades": purchase.upgrade}
    bans = (loadout.ban(section, loadout.rulebook.section(section)[id]) for section, id in wanted.items() if id)
    return next(bans, None)


def can_be_shaped(purchase: Purchase, rulebook: Rulebook) -> bool:
    """A new maneuver is shaped as it is bought. An upgrade that makes room in a combo lets the player fill it."""
    upgrade = rulebook.upgrades.get(purchase.upgrade or "")
    return purchase.maneuver is not None or (upgrade is not None and any(change.holds for change in upgrade.changes))


def without(purchase: Purchase, build: Build, rulebook: Rulebook) -> Build:
    """The build after a refund. Raises NotPossible if something else leans on the purchase."""
    smaller = forget(take_back(build, purchase) or build, [purchase])
    slots = Loadout(smaller, rulebook).own_focus_slots
    if slots < Loadout(build, rulebook).own_focus_slots:
        smaller = smaller.replace(foci=smaller.foci[:slots])
    problems = _new_problems(build, smaller, rulebook, milder_is_fine=True)
    if problems and purchase.was and purchase.on and (present := build.pick(purchase.on)):
        # After a rebuild or another refund, the combo's present parts may fit where its old ones do not.
        smaller = edits.change_pick(smaller, purchase.on, parts=present.parts)
        problems = _new_problems(build, smaller, rulebook, milder_is_fine=True)
    if problems:
        raise NotPossible(f"Something else depends on that, and must go first. Without it: {problems[0].message}")
    return smaller


def _new_problems(
    before: Build, after: Build, rulebook: Rulebook, *, milder_is_fine: bool = False
) -> tuple[Problem, ...]:
    """A rule that is already broken may stay broken, but a purchase may not break it further."""
    known = review(before, rulebook).problems
    refs = {problem.ref for problem in known} if milder_is_fine else set()
    return tuple(each for each in review(after, rulebook).problems if each not in known and each.ref not in refs)


def _checked_pick(order: Order, loadout: Loadout) -> Pick | None:
    """Make sure that the order is for something on sale, and keep only the details that its price covers."""
    purchase, rulebook, wanted = order.purchase, loadout.rulebook, order.pick
    wanted = wanted and wanted.replace(parts=combos.fitted(wanted.parts, MoveList(loadout).moves))
    is_module_item = prices.module_item_for(purchase, loadout.build, rulebook) is not None
    if id := purchase.maneuver:
        entry = rulebook.maneuvers.get(id)
        if id in rulebook.weapons or (entry and entry.tier != "basic"):
            return (wanted or Pick(id=id)).replace(id=id, key="", upgrades=())
    elif purchase.upgrade in rulebook.upgrades and purchase.on in loadout.picks:
        return wanted if can_be_shaped(purchase, rulebook) else None
    elif trait := rulebook.traits.get(purchase.trait or purchase.buy_off or ""):
        is_flaw = trait.kind == "flaw"
        if (purchase.trait and not is_flaw) or (purchase.buy_off and is_flaw and loadout.paid_ranks[trait.id]):
            return None
    elif purchase.attribute in ATTRIBUTES or purchase.technique in TECHNIQUES or is_module_item:
        return None
    raise NotPossible(f"That is not on sale to {loadout.build.name}.")
