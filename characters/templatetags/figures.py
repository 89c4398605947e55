"""Tags for drawing a look. The pictures are decoration: the name always stands beside them."""

from django import template
from django.utils.html import format_html

from characters import art
from characters.figures import Crop, Look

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
