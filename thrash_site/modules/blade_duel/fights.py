"""What a duel leaves on a stored fighter, beside Health and Ki: wear on their weapon."""

from functools import partial

from combat import engine
from combat.services import LockedFight
from combat.services.plugins import EncounterPlugin

from .rules import sheet
from .rules.entering import facts_of
from .rules.records import DUEL
from .services import change_builds


def _worn(state: engine.State | None, key: str) -> str | None:
    """The id of the weapon that a finished duel has worn, unless the GM lent it."""
    if state is None or not state.over:
        return None
    own, rack = DUEL.own(state.fighters[key]), facts_of(state.entrant(key)).rack
    return own.weapon.id if own.drew and any(each.id == own.weapon.id for each in rack) else None


class WeaponWear(EncounterPlugin):
    def stepped(self, fight: LockedFight, before: engine.State | None, after: engine.State) -> None:
        duel = str(fight.encounter.pk)
        for key, fighter in fight.fighters.items():
            was, now = _worn(before, key), _worn(after, key)
            if now and not was:
                change_builds(fighter, partial(sheet.PLUGIN.worn_by, duel=duel, weapon=now))
            elif was and not now:
                change_builds(fighter, partial(sheet.PLUGIN.unworn_by, duel=duel))


PLUGIN = WeaponWear()
