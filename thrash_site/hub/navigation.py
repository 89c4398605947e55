"""The sections of a campaign's menu, and which of them a page is under."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.urls import reverse

from campaigns.models import Member


@dataclass(frozen=True)
class MenuItem:
    label: str
    route: str
    icon: str  # an id in static/icons.svg
    gm_only: bool = False
    to_act: bool = False  # hidden from spectators, and from everyone once the campaign is archived
    tab: bool = False  # a phone has room for six tabs; the other sections are under "More"

    def is_open_to(self, member: Member) -> bool:
        return (member.is_gm or not self.gm_only) and (member.may_act or not self.to_act)


SECTIONS = (
    MenuItem("Home", "hub:campaign", "home", tab=True),
    MenuItem("Fighters", "characters:roster", "fighter", tab=True),
    MenuItem("Fights", "combat:fights", "bolt", tab=True),
    MenuItem("Sessions", "hub:sessions", "calendar", tab=True),
    MenuItem("Story", "story:story", "star", tab=True),
    MenuItem("Rules", "hub:rules", "book", tab=True),
    MenuItem("Tournaments", "combat:tournaments", "trophy"),
    MenuItem("Sparring", "combat:sparring", "dice", to_act=True),
    MenuItem("Balance lab", "combat:lab", "flask", gm_only=True),
    MenuItem("Journal", "hub:journal", "pen"),
    MenuItem("Search", "hub:search", "search"),
    MenuItem("Print", "hub:print", "print"),
    MenuItem("Table", "campaigns:members", "people"),
    MenuItem("Bin", "hub:bin", "bin"),
    MenuItem("Settings", "hub:settings", "sliders", gm_only=True),
)


def _section_of(path: str, sections: list[str]) -> str | None:
    """Home is only itself. A module's `ID/fighters/…` is under Fighters, and its other pages are under nothing."""
    home, *others = sections
    for tried in (path, home + path.removeprefix(home).partition("/")[2]):
        if found := max((url for url in others if tried.startswith(url)), key=len, default=None):
            return found
    return home if path == home else None


@lru_cache(maxsize=256)
def _addresses(campaign_id: UUID) -> tuple[tuple[MenuItem, str], ...]:
    return tuple((section, reverse(section.route, args=[campaign_id])) for section in SECTIONS)


def menu_of(member: Member, path: str) -> dict[str, Hashable]:
    """The member's navigation: the tabs and the rest, each with its address, and the address that the page is under."""
    links = [(section, url) for section, url in _addresses(member.campaign_id) if section.is_open_to(member)]
    here = _section_of(path, [url for _, url in links])
    more = tuple((section, url) for section, url in links if not section.tab)
    return {
        "tabs": tuple((section, url) for section, url in links if section.tab),
        "more": more,
        "here": here,
        "is_there": here == path,
        "is_under_more": any(url == here for _, url in more),
    }
