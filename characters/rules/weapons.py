"""What a weapon does to a strike."""

from dataclasses import replace

from campaigns.rulebook import TECHNIQUES, FighterEffect, Formula
from campaigns.rulebook.schema import Change, Weapon

from .loadout import Loadout
from .move import Move

WEAPON_STRIKE = "weapon-strike"


def armed_formula(av: Formula, weapon: Weapon, loadout: Loadout, *, plain: bool) -> Formula:
    """Melee replaces the technique. The plain strike with a light weapon also rolls Finesse."""
    swaps = dict.fromkeys(TECHNIQUES, "melee")
    if plain and weapon.least_strength <= loadout.rulebook.number("light-weapon-strength"):
        swaps["force"] = "finesse"
    return av.swap(swaps)


def armed(move: Move, weapon: Weapon, loadout: Loadout) -> Move:
    rooted = -loadout.rulebook.number("no-move-penalty") if weapon.no_move else 0
    change = Change(ap=weapon.ap, av=weapon.av, damage=weapon.damage, move=rooted, reach=max(move.reach, weapon.reach))
    move = move.changed(weapon.name, change)
    short = weapon.least_strength - loadout.values["strength"]
    if short > 0 and weapon.id != _oversized(loadout):
        move = replace(move, av=move.av and move.av.plus("Strength short by", -short))
    return move


def _oversized(loadout: Loadout) -> str | None:
    """The weapon that Oversized Weapon excuses: the heaviest that the fighter owns."""
    weapons = loadout.rulebook.weapons
    owned = [weapons[pick.id] for pick in loadout.build.maneuvers if pick.id in weapons]
    if not owned or not loadout.trait_effects[FighterEffect.OVERSIZED_WEAPON]:
        return None
    return max(owned, key=lambda weapon: weapon.least_strength).id
