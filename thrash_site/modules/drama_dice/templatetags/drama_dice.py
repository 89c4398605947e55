from django import template

from campaigns.rulebook import Rulebook
from characters.rules import Build, Move
from characters.rules.loadout import Loadout
from combat.engine import View

from ..rules import ID
from ..rules.sheet import PLUGIN, POWER_MOVE, attacks

register = template.Library()


@register.simple_tag
def power_moves(build: Build, rulebook: Rulebook) -> list[tuple[Move, str]]:
    """Each attack, and whether it is "chosen" or "bought" as a power move. Empty if there is nothing to choose."""
    loadout = Loadout(build, rulebook)
    chosen, tied = PLUGIN.chosen(loadout), PLUGIN.tied(loadout)
    if POWER_MOVE not in rulebook.traits or not (loadout.ranks[POWER_MOVE] or len(tied) > 1):
        return []
    return [(move, "chosen" if move.key in chosen else "bought" * (move.key in tied)) for move in attacks(loadout)]


@register.simple_tag
def first_power_move_is_free(build: Build, rulebook: Rulebook) -> bool:
    return PLUGIN.is_free(build, rulebook, "tie", "")


@register.filter
def throws(view: View) -> object:
    return view.scenes[ID]
