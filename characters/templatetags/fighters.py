"""Tags for drawing fighters."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from campaigns.rendering import render_cached
from campaigns.rulebook.schema import Trait
from campaigns.rulebook.wording import effect_words
from characters.art import figure_url
from characters.figures import Look
from characters.models import Fighter
from characters.rules.emblem import emblem, emblem_of
from characters.rules.fan_terms import fan_name
from characters.rules.looks import usual_look

register = template.Library()

FACE = "characters/parts/face.html"


@register.simple_tag
def face(fighter: Fighter) -> str:
    """The portrait, or else the figure's head on the emblem. It is as wide as its box, or as `--face`."""
    if fighter.portrait_version:
        url = reverse("characters:portrait", args=[fighter.campaign_id, fighter.pk])
        return render_cached(FACE, portrait=f"{url}?v={fighter.portrait_version}")
    return render_cached(FACE, emblem=emblem_of(fighter.build), figure=figure_url(fighter.look, crop="face"))


@register.simple_tag
def emblem_for(name: str, color: str = "", accent: str = "", look: Look | None = None) -> str:
    """The face of someone who is not a stored fighter."""
    figure = figure_url(look or usual_look(name, color, accent), crop="face")
    return render_cached(FACE, emblem=emblem(name, color, accent), figure=figure)


@register.simple_tag
def fan_tag(entry: object) -> str:
    """What a fan would call a maneuver, unless its name says so already."""
    term = fan_name(entry)
    is_news = term and term not in getattr(entry, "name", "").casefold()
    return format_html('<span class="tag">{}</span>', term) if is_news else ""


@register.filter
def in_numbers(trait: Trait | None, ranks: int = 1) -> str:
    """What a trait's one-line summary leaves unsaid, since a house rule may change it."""
    effects = getattr(trait, "effects", {})
    return ", ".join(effect_words(effect, amount * ranks) for effect, amount in effects.items() if effect.counts)


@register.filter
def signed(number: object) -> str:
    text = str(number)
    return text.replace("-", "−") if text.startswith("-") else f"+{text}"
