"""Tags for every template: badges that say where a rule comes from, and the slots that modules fill."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaigns.rulebook import wording
from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Entry

register = template.Library()

_BADGES = {
    "ruling": ("ruling", "The book is silent here, so this is our own ruling.", "our ruling"),
    "departure": ("ruling", "The book says otherwise. The GM can switch to its rule in Settings.", "our departure"),
    "house": ("ruling house", "Your GM made or changed this.", "house rule"),
}


@register.simple_tag
def badge_for(origin: str) -> str:
    if origin not in _BADGES:
        return ""
    return format_html('<span class="badge {}" title="{}">{}</span>', *_BADGES[origin])


@register.simple_tag
def origin_badge(entry: Entry | None, field: str = "") -> str:
    """The badge of one field or effect. An entry as a whole is a house rule if any part is."""
    if not entry:
        return ""
    if field:
        return badge_for(entry.origin_of(field))
    return badge_for("house" if "house" in entry.origins.values() else entry.origin)


@register.filter
def gist(entry: Entry) -> str:
    """An entry's numbers and effects on one line."""
    return " · ".join(wording.gist(entry))


@register.simple_tag(takes_context=True)
def module_slot(context: template.Context, slot: str, on: Iterable[str] | None = None) -> str:
    """Draws modules/<label>/slots/<slot>.html, with the page's context, for each module that is on and has one.

    A fight names the modules that it began with. Any other page has its member's campaign's.
    """
    assert context.template
    drawn = []
    for id in context["member"].campaign.options.modules if on is None else on:
        try:
            found = context.template.engine.get_template(f"modules/{modules()[id].label}/slots/{slot}.html")
        except template.TemplateDoesNotExist:
            continue
        with context.push(module=modules()[id]):
            drawn.append(found.render(context))
    return mark_safe("".join(drawn))
