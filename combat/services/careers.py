"""Careers, from the summary that is stored for each fighter when a fight ends, and from results that were typed in."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Fighter
from combat import engine
from combat.commentary.careers import Summary, summaries
from combat.models import Encounter, MatchFight, SeatSummary
from combat.results import result_of, typed_fights
from combat.selectors import moments_of


def store_result(encounter: Encounter) -> None:
    """Copy the result to `Encounter.result` and to careers. Call it, under the fight's lock, whenever it may change."""
    public = engine.view(encounter.state, engine.SPECTATOR)
    result = result_of(encounter, public)
    encounter.result = result.text if result else ""
    encounter.save(update_fields=["result"])
    SeatSummary.objects.filter(seat__encounter=encounter).delete()
    if result:
        figures = summaries(moments_of(encounter, engine.SPECTATOR), public, result)
        seats = encounter.seats.filter(fighter__isnull=False, key__in=figures)
        SeatSummary.objects.bulk_create(SeatSummary(seat=seat, stored=figures[seat.key].to_json()) for seat in seats)


@dataclass(frozen=True)
class CareerFight:
    title: str
    session: int | None
    ended: datetime
    summary: Summary
    url: str  # of its replay or, for a typed result, of its match
    typed: bool = False


def outings(fighter: Fighter) -> list[CareerFight]:
    """Oldest first. No log is read."""
    rows = SeatSummary.objects.filter(seat__fighter=fighter)
    fields = (f"seat__encounter__{name}" for name in ("id", "name", "billing", "session", "ended"))
    found = [
        CareerFight(
            name or billing,
            session,
            ended,
            Summary.from_json(stored),
            reverse("combat:replay", args=[fighter.campaign_id, id]),
        )
        for stored, id, name, billing, session, ended in rows.values_list("stored", *fields)
    ]
    found += [
        CareerFight(fight.name, fight.session, fight.begun, Summary(outcome), fight.url, typed=True)
        for fight in typed_fights(MatchFight.objects.filter(tournament__entrants__fighter=fighter))
        for entrant, outcome in fight.outcomes.items()
        if entrant.fighter_id == fighter.pk
    ]
    return sorted(found, key=lambda outing: outing.ended)


def outcomes_in(campaign: Campaign) -> defaultdict[UUID | None, Counter[str]]:
    """By fighter, how many of their fights had each outcome."""
    counts = defaultdict[UUID | None, Counter[str]](Counter)
    rows = SeatSummary.objects.filter(seat__encounter__campaign=campaign)
    for fighter_id, outcome in rows.values_list("seat__fighter", "stored__outcome"):
        counts[fighter_id][outcome] += 1
    for fight in typed_fights(MatchFight.objects.filter(tournament__campaign=campaign)):
        for entrant, outcome in fight.outcomes.items():
            counts[entrant.fighter_id][outcome] += 1
    return counts
