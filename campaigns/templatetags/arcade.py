"""Tags that every template may use."""

from uuid import uuid4

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaigns.idempotency import FIELD
from campaigns.rendering import render_cached

register = template.Library()
register.simple_tag(render_cached, name="render_cached")
register.simple_tag(render_cached, name="drawn")  # its name in 0.1.0, which modules' templates may use

MOST_CELLS = 30  # past this many, a meter's cells are too thin to count


@register.simple_tag
def once() -> str:
    """A fresh idempotency key, as a hidden input."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, uuid4())


@register.simple_tag
def qr_code(url: str, title: str) -> str:
    """Inline SVG, black on white in both themes, because that is what cameras read."""
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(title=title, light="#fff", omitsize=True, svgclass="qr", lineclass=None))


@register.filter
def percent_of(value: int, maximum: int) -> float:
    """How full a bar is, from 0 to 100."""
    return round(100 * min(max(value, 0), maximum) / maximum, 1) if maximum > 0 else 0


@register.filter
def cell_edges(maximum: int) -> list[float]:
    """Where the lines between a meter's cells fall, in percent."""
    if maximum > MOST_CELLS:
        return []
    return [percent_of(cell, maximum) for cell in range(1, maximum)]


@register.filter
def pips(value: int, maximum: int | str) -> list[bool]:
    """Which pips are lit. There are always enough to show the value."""
    return [pip < value for pip in range(min(max(value, int(maximum or 0)), MOST_CELLS))]
