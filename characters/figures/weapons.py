"""The drawings in `data/weapons.toml`, and which of them shows a weapon of the rulebook."""

import re
from functools import cache

from campaigns.rulebook.schema import Weapon
from characters.figures.handling import Handling
from characters.figures.marks import Piece, load


class WeaponDrawing(Piece):
    """Its slots are `held` and, if it looks different when put away, `carried`."""

    words: frozenset[str] = frozenset()  # in a homebrew weapon's name, any of these chooses this drawing
    handling: Handling | None = None


@cache
def drawings() -> dict[str, WeaponDrawing]:
    return load("weapons", WeaponDrawing)


def drawing_of(weapon: Weapon) -> str:
    """A value for `Look.weapon`. Homebrew goes by the last telling word of its name, or else by its numbers."""
    if weapon.id in drawings() and weapon.id != "none":
        return weapon.id
    for word in reversed(re.findall(r"\w+", weapon.name.casefold().partition(" of ")[0])):
        for id_, drawing in drawings().items():
            if drawing.words & {word, word.removesuffix("s")}:
                return id_
    if weapon.size == "small":
        return "whip" if weapon.reach > 1 else "knife"
    if weapon.damage >= 6:
        return "greatsword"
    if weapon.reach > 1:
        return "spear" if weapon.damage > 1 else "staff"
    return "sword"
