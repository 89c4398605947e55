"""Small changes to a build. Each returns a new one, and none asks whether the result is legal."""

from collections.abc import Container
from typing import Any

from campaigns.rulebook import ATTRIBUTES

from .build import Build, Pick, TraitPick, unused_key


def rank_of(build: Build, name: str) -> int:
    return build.attributes[name] if name in ATTRIBUTES else build.techniques.get(name, 0)


def set_rank(build: Build, name: str, rank: int) -> Build:
    if name in ATTRIBUTES:
        return build.replace(attributes=build.attributes | {name: rank})
    return build.replace(techniques={key: value for key, value in (build.techniques | {name: rank}).items() if value})


def remove_attribute(build: Build, name: str) -> Build:
    """Take off one that a file made up."""
    return build.replace(attributes={key: rank for key, rank in build.attributes.items() if key != name})


def add_pick(build: Build, pick: Pick, reserved: Container[str] = ()) -> Build:
    """Add a maneuver under a key of its own. `reserved` holds the keys of moves that the fighter has for free."""
    taken = {other.key for other in build.maneuvers} | ({pick.id} if pick.id in reserved else set())
    return build.replace(maneuvers=(*build.maneuvers, pick.replace(key=unused_key(pick.key or pick.id, taken))))


def change_pick(build: Build, key: str, **changes: Any) -> Build:
    """Change a maneuver. A basic or a groove's move that is not listed yet gets listed."""
    if build.pick(key) is None:
        return build.replace(maneuvers=(*build.maneuvers, Pick(id=key, key=key, **changes)))
    return build.replace(maneuvers=[pick.replace(**changes) if pick.key == key else pick for pick in build.maneuvers])


def remove_pick(build: Build, key: str) -> Build:
    return build.replace(maneuvers=[pick for pick in build.maneuvers if pick.key != key])


def add_upgrade(build: Build, key: str, upgrade: str) -> Build:
    pick = build.pick(key)
    return change_pick(build, key, upgrades=(*(pick.upgrades if pick else ()), upgrade))


def remove_upgrade(build: Build, key: str, upgrade: str) -> Build:
    pick = build.pick(key)
    if pick is None or upgrade not in pick.upgrades:
        return build
    last = len(pick.upgrades) - 1 - pick.upgrades[::-1].index(upgrade)
    return change_pick(build, key, upgrades=pick.upgrades[:last] + pick.upgrades[last + 1 :])


def _trait_index(build: Build, id: str, note: str) -> int | None:
    """The last line of this trait with this note; or, given no note, the last line of it at all."""
    lines = [index for index, trait in enumerate(build.traits) if trait.id == id]
    exact = [index for index in lines if build.traits[index].note == note]
    return max(exact if exact or note else lines, default=None)


def add_trait_rank(build: Build, id: str, note: str = "", *, own_line: bool = False) -> Build:
    """One more rank. Story hooks ask for their own line, since two of a kind are two stories."""
    index = None if own_line else _trait_index(build, id, note)
    traits = list(build.traits)
    if index is None:
        traits.append(TraitPick(id=id, note=note))
    else:
        traits[index] = traits[index].replace(ranks=traits[index].ranks + 1)
    return build.replace(traits=traits)


def remove_trait_rank(build: Build, id: str, note: str = "") -> Build:
    index = _trait_index(build, id, note)
    if index is None:
        index = _trait_index(build, id, "")  # notes are free to edit, so this one may have changed
    if index is None:
        return build
    return lower_trait_line(build, index)


def lower_trait_line(build: Build, index: int) -> Build:
    traits = list(build.traits)
    if traits[index].ranks == 1:
        del traits[index]
    else:
        traits[index] = traits[index].replace(ranks=traits[index].ranks - 1)
    return build.replace(traits=traits)
