"""Tournaments, on pages that are about something else."""

from typing import Any
from uuid import UUID

from django import template

from characters.models import Fighter
from combat.models import Tournament
from combat.tournaments.records import tournament_records_of

register = template.Library()


@register.inclusion_tag("combat/tournaments/record.html")
def tournament_record(fighter: Fighter) -> dict[str, Any]:
    """Nothing, for a fighter who has entered none."""
    return {"showings": tournament_records_of(fighter)}


@register.simple_tag
def tournament_of(fight_id: UUID) -> Tournament | None:
    return Tournament.objects.filter(fights__encounter=fight_id).first()
