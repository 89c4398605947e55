"""Tournaments, on pages that are about something else."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import template
from django.utils.html import format_html

from characters.art import figure_data_url
from characters.models import Fighter
from combat.models import Tournament
from combat.tournaments.board import ShownEntrant
from combat.tournaments.records import tournament_records_of

register = template.Library()


@register.inclusion_tag("combat/tournaments/record.html")
def tournament_record(fighter: Fighter) -> dict[str, Any]:
    """Nothing, for a fighter who has entered none."""
    return {"showings": tournament_records_of(fighter)}


@register.simple_tag
def printed_face(who: ShownEntrant, portraits: Mapping[UUID, str], outline: bool = False) -> str:
    """For the printed bracket: the portrait, or else the drawn face."""
    portrait = portraits.get(who.fighter.pk) if who.fighter else None
    face = portrait or figure_data_url(who.look, crop="face", outline=bool(outline))
    return format_html('<img class="face" src="{}" alt="">', face)


@register.simple_tag
def tournament_of(fight_id: UUID) -> Tournament | None:
    return Tournament.objects.filter(fights__encounter=fight_id).first()
