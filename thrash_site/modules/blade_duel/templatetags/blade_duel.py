from django import template

from campaigns.rulebook import Rulebook
from characters.rules import Build
from combat.engine import View

from ..rules import ID
from ..rules.sheet import PLUGIN
from ..rules.weapons import FISTS, DuelWeapon

register = template.Library()


@register.simple_tag
def duel_rack(build: Build, rulebook: Rulebook) -> list[tuple[DuelWeapon, bool]]:
    """Each weapon that they could duel with, and whether it is the one that they bring."""
    chosen = PLUGIN.chosen(build, rulebook)
    weapons = (*(each.weapon(rulebook.number) for each in PLUGIN.rack(build, rulebook)), FISTS)
    return [(weapon, weapon.id == chosen.id) for weapon in weapons]


@register.simple_tag
def duel_scene(view: View) -> object:
    return view.scenes[ID]
