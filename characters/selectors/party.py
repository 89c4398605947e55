"""How a fighter who is being built compares with the other players' fighters."""

from dataclasses import dataclass, replace
from functools import lru_cache

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.rulebook import Rulebook
from characters.models import Fighter
from characters.rules import Build, Sheet, make_sheet
from characters.rules.party import BestValues, Gap, best_values, wide_gaps
from characters.rules.ready import quick_start

MOST_COMPARED = 12
STAND_IN = "all-rounder"


@dataclass(frozen=True, slots=True)
class PartyComparison:
    own: BestValues
    others: list[BestValues]
    gaps: list[Gap]
    is_first: bool  # there is no party yet, so a quick start stands in for it


@lru_cache(maxsize=128)
def _best_values_of(stored_build: str, rulebook: Rulebook, level: int) -> BestValues:
    build = Build.model_validate_json(stored_build).in_campaign(rulebook.options, level)
    return best_values(make_sheet(build, rulebook))


def beside_the_party(fighter: Fighter, sheet: Sheet) -> PartyComparison:
    """The party is those in play and those sent to the GM. It has no NPC in it, whoever asks."""
    campaign = fighter.campaign
    party = campaign.fighters.filter(Q(approved__isnull=False) | Q(submitted__isnull=False), is_npc=False, retired=None)
    newest = party.exclude(pk=fighter.pk).order_by("-created")[:MOST_COMPARED]
    rulebook, level = campaign.rulebook, campaign.power_level
    builds = newest.values_list(Cast("stored_build", TextField()), flat=True)
    others = [_best_values_of(stored, rulebook, level) for stored in builds]
    if is_first := not others:
        stand_in = make_sheet(quick_start(STAND_IN, rulebook, level), rulebook)
        others = [replace(best_values(stand_in), name="A quick start")]
    own = best_values(sheet)
    return PartyComparison(own, others, wide_gaps(own, others), is_first)
