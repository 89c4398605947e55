"""The requests that a pad and its drawer make by themselves, on a network that is slow or down."""

import pytest
from playwright.sync_api import expect

from tests.characters.factories import npc
from tests.combat.pages import HTMX, url
from tests.combat.playing import at_the_fight, button, log_of, pad
from tests.combat.scenes import begun, do, in_order, set_value
from tests.support.screens import wait_until_live


@pytest.fixture
def two_foes(sora, gorou, campaign):
    return in_order(begun(sora, [gorou, npc(campaign, sora.build, name="Twin")]), "sora", "gorou", "twin")


def open_kick(page):
    pad(page).get_by_role("button", name="Sums and options for Kick", exact=True).click()
    return page.get_by_role("dialog")


def hold_next(page, pattern):
    """Leaves the next such request unanswered. Returns the addresses of the requests that the page gives up on."""
    given_up = []
    page.route(pattern, lambda route: None, times=1)
    page.on("requestfailed", lambda request: given_up.append(request.url))
    return given_up


def test_the_odds_are_html_for_htmx_and_json_for_anyone_else(two_foes, player_client):
    address = url("odds", two_foes, "sora")

    as_json = player_client.get(address, {"aim": "twin"})
    as_html = player_client.get(address, {"aim": "twin"}, headers=HTMX)

    kick = as_json.json()["attack:kick"]
    assert "55%" in kick
    assert f'<span id="odds-sora-attack:kick" class="odds">{kick}</span>' in as_html.text
    assert "HX-Request" in as_json["Vary"]


def test_an_open_choice_follows_typing_and_the_fight_and_goes_with_its_question(screens, player, fight):
    phone = at_the_fight(screens.phone(player.user), fight)
    set_value(fight, "sora", "ki", 1)  # so that the pad has been morphed
    expect(log_of(phone)).to_contain_text("to 1")
    drawer = open_kick(phone)
    expect(drawer).to_contain_text("28% to hit")
    dig = drawer.get_by_label("Dig deep")

    given_up = hold_next(phone, "**/choice/?*")
    with phone.expect_request("**/choice/?*"):
        dig.fill("1")
    dig.fill("2")
    expect(drawer).to_contain_text("64% to hit")
    assert ["dig=1" in address for address in given_up] == [True]

    with phone.expect_response("**/choice/?*"):
        set_value(fight, "gorou", "health", 1)
    expect(drawer).to_contain_text("K.O.")
    expect(dig).to_have_value("2")
    expect(dig).to_be_focused()

    do(fight, "sora", "attack:punch")
    expect(drawer).to_be_hidden()


def test_a_choice_that_is_still_on_its_way_does_not_reopen_a_closed_drawer(screens, player, fight):
    phone = at_the_fight(screens.laptop(player.user), fight)
    drawer = open_kick(phone)
    expect(drawer).to_be_visible()
    hold_next(phone, "**/choice/?*")
    with phone.expect_request("**/choice/?*"):
        pad(phone).get_by_role("button", name="Sums and options for Punch", exact=True).dispatch_event("click")

    with phone.expect_event("requestfailed", lambda request: "punch" in request.url):
        phone.keyboard.press("Escape")

    expect(drawer).to_be_hidden()


def test_the_odds_are_never_those_of_another_target(screens, player, two_foes):
    screens.allow("net::ERR_|htmx:sendError")
    phone = at_the_fight(screens.phone(player.user), two_foes)
    chance = button(phone, "attack:kick").locator(".chance")
    gorou, twin = (phone.get_by_role("radio", name=name) for name in ("Gorou", "Twin"))
    gorou.check()
    expect(chance).to_have_text("28% to hit")

    given_up = hold_next(phone, "**/odds/?aim=twin")
    with phone.expect_request("**/odds/?aim=twin"):
        twin.check()
    expect(chance).to_have_count(0)
    gorou.check()
    expect(chance).to_have_text("28% to hit")
    assert [address[-8:] for address in given_up] == ["aim=twin"]

    phone.context.set_offline(True)
    with phone.expect_event("requestfailed", lambda request: "/odds/" in request.url):
        twin.check()
    expect(chance).to_have_count(0)
    expect(phone.locator(".toast")).to_have_count(0)
    open_kick(phone)
    expect(phone.locator(".toast")).to_contain_text("The server is out of reach")

    phone.context.set_offline(False)
    wait_until_live(phone)
    expect(chance).to_have_text("55% to hit")


def test_the_odds_follow_a_picked_target_though_the_pad_is_not_redrawn(screens, player, two_foes):
    set_value(two_foes, "twin", "health", 1)  # too low for a Duel, whose price on the pad would change with it
    phone = at_the_fight(screens.phone(player.user), two_foes)
    phone.evaluate("document.getElementById('pads').addEventListener('live:morphed', () => (window.redrawn = true))")
    kick = button(phone, "attack:kick")
    phone.get_by_role("radio", name="Twin").check()
    expect(kick).to_contain_text("K.O. 55%")

    set_value(two_foes, "twin", "health", 9)

    expect(kick).not_to_contain_text("K.O. 55%")
    expect(kick).to_contain_text("55% to hit")
    assert not phone.evaluate("window.redrawn")


def test_loading_a_drawer_is_not_a_tap_that_silences_the_next_turn(screens, player, sora, gorou):
    fight = in_order(begun(sora, gorou), "gorou", "sora")
    phone = screens.phone(player.user)
    phone.add_init_script("performance.now = () => 5000; navigator.vibrate = () => (window.buzzed = true)")
    at_the_fight(phone, fight).get_by_role("button", name="orders").click()
    expect(phone.get_by_role("dialog")).to_be_visible()

    do(fight, "gorou", "end-turn")

    expect(phone.locator(".pad.asked")).to_have_count(1)
    assert phone.evaluate("window.buzzed")
