"""Secret homebrew stops being secret once the table has seen it in a fight."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.services import reveal_homebrew
from combat import engine
from combat.engine.shown import entries_shown
from combat.models import Encounter


def reveal_what_was_shown(encounter: Encounter, state: engine.State, events: Sequence[engine.Event]) -> None:
    """The campaign's lock comes before a fight's, so the rules are changed after the step is committed."""
    if encounter.is_practice or not any(entrant.npc for entrant in state.setup.cast.values()):
        return
    campaign = encounter.campaign
    if campaign.stored_house_rules.get("secret"):
        rulebook = campaign.gm_rulebook
        if refs := entries_shown(state, events, {ref: rulebook.name_of(ref) for ref in rulebook.secret}):
            transaction.on_commit(lambda: reveal_homebrew(campaign=campaign, refs=refs), robust=True)
