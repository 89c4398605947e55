"""Tags for the builder's forms."""

from typing import Any

from django import template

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


@register.inclusion_tag("characters/builder/command_button.html", takes_context=True)
def command_button(context: template.Context, do: str, label: str, **arguments: Any) -> dict[str, Any]:
    """A button that sends one command. `css`, `icon` and `of` (what a screen reader adds to the label) style it."""
    look = {name: arguments.pop(name, "") for name in ("css", "icon", "of")}
    return look | {"label": label, "arguments": {"do": do, **arguments}, "here": context["here"]}


@register.filter
def dom_id(text: str) -> str:
    """A key may be any text, and an id may not."""
    return text_digest(text)
