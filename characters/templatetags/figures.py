"""Tags for drawing a look. The pictures are decoration: the name always stands beside them."""

from functools import lru_cache

from django import template
from django.utils.html import format_html

from campaigns.rulebook.schema import Maneuver, Weapon
from characters import art
from characters.figures import Crop, Look
from characters.figures.cards import MODEL
from characters.rules import Move
from characters.rules.animations import animation_name, example_of, look_for

register = template.Library()
register.simple_tag(art.figure_url, name="figure_url")


@register.simple_tag
def figure(look: Look, pose: str = "stance", crop: Crop = "figure", **attributes: str) -> str:
    """Takes a `class`."""
    url = art.figure_url(look, pose, crop=crop)
    return format_html('<img class="{}" src="{}" alt="" loading="lazy">', attributes.get("class", "full-figure"), url)


@register.simple_tag
def printed_figure(
    look: Look, pose: str = "stance", crop: Crop = "figure", outline: bool = False, **attributes: str
) -> str:
    """For a PDF. Takes a `class`."""
    url = art.figure_data_url(look, pose, crop=crop, outline=bool(outline))
    return format_html('<img class="{}" src="{}" alt="">', attributes.get("class", "full-figure"), url)


@register.simple_tag
def move_picture(move: object, look: Look = MODEL, size: str = "thumb") -> str:
    """Someone making a move, or a maneuver or weapon of the rulebook. Anything else has no picture."""
    return _move_picture(move, look, size) if isinstance(move, (Move, Maneuver, Weapon)) else ""


@lru_cache(maxsize=2048)
def _move_picture(subject: Move | Maneuver | Weapon, look: Look, size: str) -> str:
    move = subject if isinstance(subject, Move) else example_of(subject)
    url = art.card_url(look_for(look, move), animation_name(move).id)
    return format_html('<img class="move-picture {}" src="{}" alt="" loading="lazy">', size, url)


@register.simple_tag
def printed_move_picture(move: Move, look: Look, outline: bool = False) -> str:
    """A tagged PDF needs a description of every picture."""
    named = animation_name(move)
    url = art.card_data_url(look_for(look, move), named.id, outline=bool(outline))
    return format_html('<img class="move-picture" src="{}" alt="{}">', url, named.name)
