"""Applying a purchase to a build, and taking it back out."""

from collections import Counter
from collections.abc import Iterable

from pydantic import ValidationError

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, FighterEffect, Rulebook

from . import edits
from .build import Build, Pick, Purchase
from .loadout import Loadout
from .plugins import plugin_for


def grow(build: Build, rulebook: Rulebook, purchase: Purchase, pick: Pick | None = None) -> Build:
    """The build with one more purchase. `pick` is the new maneuver, or an upgraded combo with its new parts."""
    loadout = Loadout(build, rulebook)
    if name := purchase.attribute or purchase.technique:
        build = edits.set_rank(build, name, edits.rank_of(build, name) + 1)
    elif purchase.maneuver:
        build = edits.add_pick(build, pick or Pick(id=purchase.maneuver), loadout.picks)
        purchase = purchase.replace(maneuver=build.maneuvers[-1].key)
    elif purchase.upgrade and purchase.on:
        build = edits.add_upgrade(build, purchase.on, purchase.upgrade)
        if pick and (before := loadout.picks[purchase.on].parts) != pick.parts:
            build = edits.change_pick(build, purchase.on, parts=pick.parts)
            purchase = purchase.replace(was=before)
    elif purchase.trait:
        trait = rulebook.traits[purchase.trait]
        # A listed rank stands for the groove's free one first, so that one has to be listed before another counts.
        for _ in range(1 + (loadout.free_ranks - loadout.listed_ranks)[trait.id]):
            build = edits.add_trait_rank(build, trait.id, purchase.note, own_line=trait.kind == "hook")
        if FighterEffect.SUPER_FINESSE in trait.effects:
            build = build.replace(foci=())
    elif flaw := purchase.buy_off:
        purchase = purchase.replace(note=next(t.note for t in reversed(build.traits) if t.id == flaw))
        build = edits.remove_trait_rank(build, flaw, purchase.note)
    return build.replace(advances=(*build.advances, purchase), built_at_level=build.base_level)


def take_back(build: Build, purchase: Purchase) -> Build | None:
    """The build's ranks and lists without this purchase, or None if they do not hold it. `advances` stays."""
    if purchase.item:
        return build
    if name := purchase.attribute or purchase.technique:
        known = ATTRIBUTES if purchase.attribute else TECHNIQUES
        rank = edits.rank_of(build, name) if name in known else 0
        return edits.set_rank(build, name, rank - 1) if rank > 0 else None
    if purchase.buy_off:
        try:
            return edits.add_trait_rank(build, purchase.buy_off, purchase.note)
        except ValidationError:  # a file lists more flaws than a fighter can ever have held
            return None
    if purchase.maneuver:
        smaller = edits.remove_pick(build, purchase.maneuver)
    elif purchase.upgrade and purchase.on:
        smaller = edits.remove_upgrade(build, purchase.on, purchase.upgrade)
        if purchase.was and smaller != build:
            smaller = edits.change_pick(smaller, purchase.on, parts=purchase.was)
    else:
        smaller = edits.remove_trait_rank(build, purchase.trait or "", purchase.note)
    return None if smaller == build else smaller


def as_first_built(build: Build) -> tuple[Build, list[Purchase]]:
    """The build with every purchase taken back out, and any purchases that it did not hold."""
    first, strays = build.replace(advances=(), power_level=build.base_level, built_at_level=None), []
    # Ranks and maneuvers are taken back together at the end, since each copy of a build is checked anew.
    ranks_bought: Counter[str] = Counter()
    keys_left = {pick.key for pick in build.maneuvers}
    for purchase in reversed(build.advances):
        if (name := _rank_bought(purchase)) and ranks_bought[name] < edits.rank_of(first, name):
            ranks_bought[name] += 1
        elif purchase.maneuver in keys_left:
            keys_left.remove(purchase.maneuver)
        elif name or ((key := purchase.maneuver or purchase.on) and key not in keys_left):
            strays.append(purchase)
        elif smaller := take_back(first, purchase):
            first = smaller
        else:
            strays.append(purchase)
    first = first.replace(maneuvers=[pick for pick in first.maneuvers if pick.key in keys_left])
    for name, bought in ranks_bought.items():
        first = edits.set_rank(first, name, edits.rank_of(first, name) - bought)
    return first, strays


def _rank_bought(purchase: Purchase) -> str | None:
    """The attribute or technique that it raises, if the game has that one."""
    name = purchase.attribute or purchase.technique
    return name if name in (ATTRIBUTES if purchase.attribute else TECHNIQUES) and not purchase.item else None


def forget(build: Build, purchases: Iterable[Purchase]) -> Build:
    """The build with the latest record of each purchase struck out. Its ranks and lists stay."""
    advances = list(reversed(build.advances))
    for purchase in purchases:
        if purchase in advances:
            advances.remove(purchase)
    return build.replace(advances=advances[::-1])


def describe(purchase: Purchase, build: Build, rulebook: Rulebook) -> str:
    """The purchase in a few words. `build` must hold any maneuver that it mentions."""

    def entry_name(section: str, id: str) -> str:
        entry = rulebook.section(section).get(id)
        return entry.name if entry else id

    def move_name(key: str) -> str:
        pick = build.pick(key) or Pick(id=key)
        return pick.name or entry_name("weapons" if pick.id in rulebook.weapons else "maneuvers", pick.id)

    if name := purchase.attribute or purchase.technique:
        return f"{name.title()} +1"
    if purchase.upgrade and purchase.on:
        return f"{entry_name('upgrades', purchase.upgrade)} on {move_name(purchase.on)}"
    if purchase.maneuver:
        return move_name(purchase.maneuver)
    if purchase.item:
        plugin = plugin_for(purchase.module, rulebook)
        return plugin.label(purchase.item, rulebook) if plugin else purchase.item
    if purchase.buy_off:
        return f"Rid of {entry_name('traits', purchase.buy_off)}"
    return entry_name("traits", purchase.trait or "")
