"""Tags for the builder's forms."""

from collections.abc import Hashable
from typing import Any

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from campaigns.rendering import render_cached
from campaigns.templatetags.arcade import once
from characters.rules.commands import text_digest

register = template.Library()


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
    look = {name: arguments.pop(name, "") for name in ("css", "icon", "of")}
    button = render_cached(
        "characters/builder/command_button.html", label=label, arguments=(("do", do), *arguments.items()), **look
    )
    form = '<form method="post" action="{0}" hx-post="{0}">{1}{2}{3}</form>'
    return format_html(form, context["here"], CsrfTokenNode().render(context), once(), button)


@register.filter
def dom_id(text: str) -> str:
    """A valid HTML id for any text."""
    return text_digest(text)
