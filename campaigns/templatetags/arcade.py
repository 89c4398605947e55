"""Tags that every template may use."""

from dataclasses import dataclass
from uuid import uuid4

import segno
from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaigns.models import Member
from campaigns.once import FIELD

register = template.Library()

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


@dataclass(frozen=True)
class Section:
    label: str
    route: str
    icon: str
    gm_only: bool = False
    to_act: bool = False  # nothing there for a spectator, or in an archive
    tab: bool = False  # a phone has room for six tabs; the other sections are under "More"

    def is_open_to(self, member: Member) -> bool:
        return (member.is_gm or not self.gm_only) and (member.may_act or not self.to_act)


SECTIONS = (
    Section("Home", "hub:campaign", "home", tab=True),
    Section("Fighters", "characters:roster", "fighter", tab=True),
    Section("Fights", "combat:fights", "bolt", tab=True),
    Section("Sessions", "hub:sessions", "calendar", tab=True),
    Section("Story", "story:story", "star", tab=True),
    Section("Rules", "hub:rules", "book", tab=True),
    Section("Tournaments", "combat:tournaments", "trophy"),
    Section("Sparring", "combat:sparring", "dice", to_act=True),
    Section("Balance lab", "combat:lab", "flask", gm_only=True),
    Section("Journal", "hub:journal", "pen"),
    Section("Search", "hub:search", "search"),
    Section("Print", "hub:print", "print"),
    Section("Table", "campaigns:members", "people"),
    Section("Bin", "hub:bin", "bin"),
    Section("Settings", "hub:settings", "sliders", gm_only=True),
)


def _section_of(path: str, sections: list[str]) -> str | None:
    """Home is only itself. A module's `ID/fighters/…` is under Fighters, and its other pages are under nothing."""
    home, *others = sections
    for tried in (path, home + path.removeprefix(home).partition("/")[2]):
        if found := max((url for url in others if tried.startswith(url)), key=len, default=None):
            return found
    return home if path == home else None


@register.simple_tag(takes_context=True)
def campaign_sections(context: template.RequestContext, member: Member) -> dict[str, object]:
    """The member's navigation: the tabs and the rest, each with its address, and the address that the page is under."""
    open_to_them = (section for section in SECTIONS if section.is_open_to(member))
    links = [(section, reverse(section.route, args=[member.campaign_id])) for section in open_to_them]
    here = _section_of(context.request.path, [url for _, url in links])
    more = [(section, url) for section, url in links if not section.tab]
    return {
        "tabs": [(section, url) for section, url in links if section.tab],
        "more": more,
        "here": here,
        "is_under_more": any(url == here for _, url in more),
    }
