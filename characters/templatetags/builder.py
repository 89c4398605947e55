"""Tags for the builder's forms."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.template.loader import render_to_string
from django.utils.html import conditional_escape, format_html, format_html_join

from campaigns.rendering import render_cached
from campaigns.templatetags.arcade import once
from characters.rules.commands import text_digest
from characters.rules.offers import Offer

from .figures import move_picture

register = template.Library()

FORM = '<form method="post" action="{0}" hx-post="{0}">{1}{2}{3}</form>'
OFFER = "characters/builder/offer.html"


@register.inclusion_tag("characters/builder/text_field.html", takes_context=True)
def text_field(context: template.Context, field: str, value: str, label: str, **look: Any) -> dict[str, Any]:
    """Text that saves itself. `look` takes help, placeholder, rows, type and shown (to display in place of nothing)."""
    unsaved = context.get("unsaved")
    unsaved = unsaved if unsaved and unsaved["field"] == field else None
    return look | {
        "id": f"text-{text_digest(field)}",
        "field": field,
        "label": label,
        "value": unsaved["value"] if unsaved else value or look.get("shown", ""),
        "was": unsaved["was"] if unsaved else text_digest(value),
        "unsaved": unsaved,
        "here": context["here"],
    }


@register.simple_tag(takes_context=True)
def command_button(context: template.Context, do: str, label: str, **arguments: Hashable) -> str:
    """A button that sends one command. `css`, `icon` and `of` (what a screen reader adds to the label) style it."""
    return format_html(FORM, context["here"], CsrfTokenNode().render(context), once(), _button(do, label, **arguments))


def _button(do: str, label: str, **arguments: Hashable) -> str:
    look = {name: arguments.pop(name, "") for name in ("css", "icon", "of")}
    return render_cached(
        "characters/builder/command_button.html", label=label, arguments=(("do", do), *arguments.items()), **look
    )


@register.simple_tag(takes_context=True)
def wares(context: template.Context, offers: Iterable[Offer], do: str) -> str:
    """List items. Only their forms' tokens and keys differ from one visit to the next."""
    here, csrf_input = conditional_escape(context["here"]), CsrfTokenNode().render(context)
    look, campaign_id = context["outline"].look, context["member"].campaign_id
    suggested, guide = context.get("suggested") or (), context.get("guide")
    items = []
    for offer in offers:
        suits = guide.name if guide and offer.entry.id in suggested else ""
        css, text, button = _ware(offer, do, campaign_id, suits)
        form = format_html(FORM, here, csrf_input, once(), button)
        items.append((offer.entry.id, css, move_picture(offer.entry, look), text, form))
    return format_html_join("\n", '<li id="offer-{}" class="{}">{}{}{}</li>', items)


@lru_cache(maxsize=1024)
def _ware(offer: Offer, do: str, campaign_id: UUID, suits: str) -> tuple[str, str, str]:
    """An offer's classes, its text and its button."""
    css = "ware" + " barred" * bool(offer.why_not) + " taken" * offer.taken
    text = render_to_string(OFFER, {"offer": offer, "campaign_id": campaign_id, "suits": suits})
    label = "Take anyway" if offer.why_not else "Another" if offer.taken else "Take"
    button = _button(do, label, id=offer.entry.id, of=offer.entry.name, css="" if label == "Take" else "quiet")
    return css, text, button


@register.filter
def dom_id(text: str) -> str:
    """A valid HTML id for any text."""
    return text_digest(text)
