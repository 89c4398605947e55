"""Eight teams of three, from the set-up page to a champion."""

from playwright.sync_api import expect

from combat import services
from tests.combat.roster.desk import url
from tests.combat.scenes import in_order
from tests.combat.tournaments.organiser import board, typed
from tests.support.screens import assert_accessible, wait_until_live


def test_eight_teams_of_three(screens, campaign, gm, player, sora, gorou):
    laptop, phone = screens.laptop(gm.user), screens.phone(player.user)
    laptop.goto(url("new_tournament", campaign))
    laptop.get_by_label("Name", exact=True).fill("Harbour Cup")
    laptop.get_by_role("radio", name="Teams, in tag fights").check()
    laptop.get_by_label("Fill up to").fill("8")
    laptop.get_by_label("The rivals’ level").fill("0")
    for name in ("Sora", "Gorou"):
        laptop.get_by_label(f"Team of {name}").fill("Gulls")
    laptop.get_by_role("button", name="Draw the bracket").click()
    laptop.get_by_role("button", name="Announce the tournament").click()
    expect(laptop.get_by_role("button", name="Announce the tournament")).to_have_count(0)
    expect(laptop.locator("#records .face")).to_have_count(24)
    cup = campaign.tournaments.get()

    phone.goto(cup.get_absolute_url())
    phone.get_by_role("link", name="Choose your order").click()
    expect(phone.get_by_label("First")).to_be_visible()
    phone.wait_for_load_state()  # a script swaps the places
    phone.get_by_label("First").select_option(label="Sora")
    assert_accessible(phone)
    phone.get_by_role("button", name="Save the order").click()
    expect(phone.get_by_text("Order chosen")).to_be_visible()
    laptop.get_by_role("button", name="Fight! Gulls").click()
    expect(laptop.locator("#cabinet")).to_be_visible()
    fight = campaign.encounters.get()
    phone.goto(in_order(fight, "sora").get_absolute_url())
    phone.get_by_text("Tag a partner").click()
    phone.locator("#tags").get_by_role("button", name="Gorou").click()
    expect(laptop.locator("#log")).to_contain_text("Gorou")
    services.end(encounter=fight, by=None, winner="1")

    # The bots get one match, and the other NPCs' results are typed, which is quicker.
    for key, winner in (("1-2", 4), ("1-3", 2), ("1-4", 3), ("1-1", 1), ("2-1", 1)):
        typed(cup, key, winner)
    laptop.goto(cup.get_absolute_url())
    laptop.get_by_role("button", name="Let bots settle them").click()
    phone.goto(cup.get_absolute_url())
    wait_until_live(phone)
    expect(phone.locator("#up-next")).to_contain_text("Final", timeout=120_000)
    assert len(board(cup).bracket.by_key["2-2"].counted) >= 3

    phone.get_by_role("link", name="Final", exact=True).click()
    phone.get_by_role("radio", name="Gulls").check()
    phone.get_by_label("What happened?").fill("Sora took all three.")
    phone.get_by_role("button", name="Send to the GM").click()
    phone.get_by_role("link", name="Back to the bracket").click()
    laptop.get_by_role("button", name="Accept").click()
    expect(phone.locator("#crown")).to_contain_text("Gulls")
    assert_accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
