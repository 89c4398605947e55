"""Careers, from a summary that is stored for each fighter when a fight ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from characters.models import Fighter
from combat import engine
from combat.commentary.careers import Summary, summaries
from combat.models import Encounter, Seat, SeatSummary

from .reading import moments_of


def keep(encounter: Encounter, seats: Iterable[Seat], public: engine.View) -> None:
    """For `LockedFight`, after any step into, out of or within the end of a fight."""
    SeatSummary.objects.filter(seat__encounter=encounter).delete()
    if public.over:
        figures = summaries(moments_of(encounter, engine.SPECTATOR), public)
        known = (seat for seat in seats if seat.fighter_id and seat.key in figures)
        SeatSummary.objects.bulk_create(SeatSummary(seat=seat, stored=figures[seat.key].to_json()) for seat in known)


@dataclass(frozen=True)
class Outing:
    fight_id: UUID
    title: str
    session: int | None
    summary: Summary


def outings(fighter: Fighter) -> list[Outing]:
    """Oldest first, in one query that reads no log."""
    rows = SeatSummary.objects.filter(seat__fighter=fighter).order_by("seat__encounter__ended")
    fields = (f"seat__encounter__{name}" for name in ("id", "name", "billing", "session"))
    return [
        Outing(id, name or billing, session, Summary.from_json(stored))
        for stored, id, name, billing, session in rows.values_list("stored", *fields)
    ]


def with_records(fighters: QuerySet[Fighter]) -> QuerySet[Fighter]:
    """Adds `won` and `lost`."""
    counts = {each: Count("seats", filter=Q(seats__summary__stored__outcome=each)) for each in ("won", "lost")}
    return fighters.annotate(**counts)
