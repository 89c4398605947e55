from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from combat.big_screen.services import switch_on
from tests.cast import client_for
from thrash_site import limits
from thrash_site.limits.pool import PAGE_CONNECTIONS
from thrash_site.limits.quotas import Quota


def test_a_quota_counts_each_and_all_and_gives_places_back():
    quota = Quota("tea", each=1, in_all=2)

    with quota.place_for("Pia"), quota.place_for("Quinn"):
        with pytest.raises(limits.Busy, match="You already have 1 tea"), quota.place_for("Pia"):
            pass
        with pytest.raises(limits.Busy, match="The server has too many"), quota.place_for("Gwen"):
            pass
    with pytest.raises(KeyError), quota.place_for("Pia"):
        raise KeyError
    with quota.place_for("Pia"), quota.place_for("Gwen"):
        pass


def test_a_club_fits_and_costly_work_cannot_take_the_whole_pool():
    assert limits.STREAMS.in_all >= 100 * 6
    assert limits.SEARCHES.in_all + limits.FILES.in_all < PAGE_CONNECTIONS < settings.POOL["max_size"]


@pytest.mark.parametrize(
    ("route", "quota"),
    [("hub:print_blank", limits.PRINTING), ("hub:search", limits.SEARCHES), ("characters:import", limits.FILES)],
)
def test_one_costly_request_too_many_is_told_to_wait(route, quota, player, player_client):
    with ExitStack() as running:
        for _ in range(quota.each):
            running.enter_context(quota.place_for(player.user_id))
        response = player_client.get(reverse(route, args=[player.campaign_id]))

    assert (response.status_code, response["Retry-After"]) == (429, "5")
    assert f"You already have {quota.each} {quota.what}" in response.text


def opened(stack, server, path, cookie=""):
    """The name of the stream's first event."""
    http = HTTPConnection("127.0.0.1", server.port, timeout=30)
    stack.callback(http.close)
    http.request("GET", path, headers={"Cookie": cookie})
    return stack.enter_context(http.getresponse()).readline().decode().split()[-1]


def test_a_big_screen_link_feeds_only_so_many_screens(server, campaign, other_campaign):
    ours, theirs = (
        reverse("big_screen:stream", args=[switch_on(campaign=each).token]) for each in (campaign, other_campaign)
    )

    with ExitStack() as stack:
        assert "busy" not in [opened(stack, server, ours) for _ in range(limits.STREAMS.each)]
        assert opened(stack, server, ours) == "busy"
        assert opened(stack, server, theirs) != "busy"


def test_one_live_page_too_many_says_so_and_carries_on_when_another_closes(server, screens, player):
    cookie = f"{settings.SESSION_COOKIE_NAME}={client_for(player.user).session.session_key}"
    page = screens.phone(player.user)

    with ExitStack() as stack:
        for _ in range(limits.STREAMS.each):
            opened(stack, server, reverse("campaigns:members_stream", args=[player.campaign_id]), cookie)
        page.goto(reverse("campaigns:members", args=[player.campaign_id]))
        expect(page.locator(".live-notice")).to_contain_text("You already have 24 live pages open")

    expect(page.locator("html")).to_have_attribute("data-live", "live")
