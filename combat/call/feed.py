"""The call, one of `settings.LIVE_SITE_FEEDS`, which every page's stream carries beside its own regions."""

from collections.abc import Iterable

from django.http import HttpRequest

from campaigns.rendering import render_cached
from combat.selectors import FightContext
from thrash_site import live

from .selectors import fights_of, memberships_of, most_urgent


def call_html(fights: Iterable[FightContext]) -> str:
    return render_cached("combat/call/call.html", call=most_urgent(fights))


def call_feed(request: HttpRequest, fight_on_page: str) -> live.Feed:
    """A fight's steps wake it only if the user is in that fight, and never on that fight's own page."""
    memberships = memberships_of(request.user.pk)

    def render(after: int) -> live.Update:
        fights = fights_of(memberships, but=fight_on_page)
        return live.Update({"call": call_html(fights)}, watch=frozenset(each.encounter.topic for each in fights))

    return live.Feed(frozenset(member.campaign.topic for member in memberships), render)
