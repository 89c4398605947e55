"""The call arrives live, on a page with a stream of its own and on one without."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from combat import services
from tests.characters.factories import npc
from tests.combat.playing import at_the_fight, button
from tests.combat.scenes import begun, do, in_order
from tests.support.screens import assert_accessible, set_hidden, wait_until_live


def test_a_player_on_their_sheet_is_told_of_their_bout_and_gets_there_in_a_tap(screens, other_player, sora, gorou):
    phone, streams = screens.phone(other_player.user), []
    phone.on("request", lambda request: "/stream/" in request.url and streams.append(request.url))
    phone.goto(gorou.get_absolute_url())
    wait_until_live(phone)
    call = phone.locator("#call a")

    fight = begun(sora, gorou)
    expect(call).to_contain_text("You’re up")
    expect(phone).to_have_title(re.compile("^▶ You’re up · Gorou"))
    in_order(fight, "sora", "gorou")
    expect(call).to_contain_text("Your fight")
    expect(phone).to_have_title(re.compile("^Gorou"))

    phone.mouse.wheel(0, 2000)
    do(fight, "sora", "attack:kick")
    expect(call).to_contain_text("Answer now")
    expect(call).to_be_in_viewport(ratio=1)
    phone.evaluate("scrollTo(0, 0)")  # or axe counts what has scrolled half under the call as too small
    assert_accessible(phone)
    assert len(streams) == 1

    call.tap()
    expect(button(phone, "take")).to_be_visible()
    wait_until_live(phone)
    expect(call).to_have_count(0)


def test_a_page_with_no_stream_calls_too_even_while_it_is_hidden(screens, other_player, fight):
    tab = screens.laptop(other_player.user)
    tab.goto(reverse("hub:home"))
    expect(tab.locator("#call")).to_contain_text("Your fight")

    do(fight, "sora", "attack:kick")
    expect(tab).to_have_title(re.compile("^▶ Answer now"))

    set_hidden(tab, True)
    services.end(encounter=fight, by=None)
    expect(tab).to_have_title(re.compile("^My campaigns"), timeout=20_000)


def test_someone_who_watches_one_fight_is_called_to_another(screens, player, sora, gorou, campaign):
    phone = at_the_fight(screens.phone(player.user), begun(gorou, npc(campaign, name="Ace")))

    own = in_order(begun(sora, npc(campaign, name="Bolt")), "bolt", "sora")
    expect(phone.locator("#call")).to_contain_text("Your fight")
    do(own, "bolt", "attack:punch")

    expect(phone.get_by_role("link", name="Answer now")).to_have_attribute("href", own.get_absolute_url())
    assert phone.evaluate("document.documentElement.scrollHeight") == 740
