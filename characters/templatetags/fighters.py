"""Tags for drawing fighters."""

from django import template
from django.urls import reverse

from campaigns.rendering import render_cached
from campaigns.rulebook.schema import Trait
from campaigns.rulebook.wording import effect_words
from characters.models import Fighter
from characters.rules.emblem import emblem, emblem_of

register = template.Library()

FACE = "characters/parts/face.html"


@register.simple_tag
def face(fighter: Fighter) -> str:
    """The portrait, or else the emblem. It is as wide as its box, or as `--face`."""
    if fighter.portrait_version:
        url = reverse("characters:portrait", args=[fighter.campaign_id, fighter.pk])
        return render_cached(FACE, portrait=f"{url}?v={fighter.portrait_version}")
    return render_cached(FACE, emblem=emblem_of(fighter.build))


@register.simple_tag
def emblem_for(name: str, color: str = "", accent: str = "") -> str:
    """An emblem for someone who is not a stored fighter."""
    return render_cached(FACE, emblem=emblem(name, color, accent))


@register.filter
def in_numbers(trait: Trait | None, ranks: int = 1) -> str:
    """What a trait's one-line summary leaves unsaid, since a house rule may change it."""
    effects = getattr(trait, "effects", {})
    return ", ".join(effect_words(effect, amount * ranks) for effect, amount in effects.items() if effect.counts)


@register.filter
def signed(number: object) -> str:
    text = str(number)
    return text.replace("-", "−") if text.startswith("-") else f"+{text}"
