"""The GM runs a five-fighter bracket to its winner, while a player follows on a phone."""

from playwright.sync_api import expect

from tests.characters.sheet_tabs import open_under_more
from tests.combat.playing import tap
from tests.combat.roster.desk import url
from tests.combat.scenes import in_order, set_value
from tests.support.screens import assert_accessible, wait_until_live


def type_in(page, match, winner):
    page.get_by_role("link", name=match, exact=True).click()
    page.get_by_role("radio", name=winner).check()
    page.get_by_role("button", name="Save the result").click()


def test_five_fighters_and_one_title(screens, campaign, gm, player, sora, gorou, thugs):
    laptop, phone = screens.laptop(gm.user), screens.phone(player.user)
    for page in (laptop, phone):
        page.goto(url("fights", campaign))
        page.get_by_role("main").get_by_role("link", name="Tournaments").click()
    laptop.get_by_role("link", name="Set up a tournament").click()
    laptop.get_by_label("Name", exact=True).fill("Harbour Cup")
    for seed, name in enumerate(("Gorou", "Ash", "Brick", "Sora", "Cinder"), 1):
        laptop.get_by_role("group", name=name).get_by_role("radio", name="In").check()
        laptop.get_by_label(f"Seed of {name}").fill(str(seed))
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Draw the bracket").click()
    expect(laptop.locator(".duel.bye")).to_have_count(3)
    laptop.get_by_role("button", name="Announce the tournament").click()
    phone.get_by_role("link", name="See the bracket").click()
    wait_until_live(phone)

    laptop.get_by_role("button", name="Fight! Sora vs Cinder").click()
    phone.get_by_role("link", name="Go to the fight").click()
    wait_until_live(phone)
    set_value(in_order(campaign.encounters.get(), "sora", "cinder-1"), "cinder-1", "health", 1)
    tap(phone, "attack:kick")
    tap(laptop, "take")
    for page in (laptop, phone):
        page.get_by_role("link", name="Back to the bracket").click()
    expect(phone.locator("#match-2-1")).to_contain_text("Sora")
    wait_until_live(phone)

    type_in(laptop, "Semi-final 1", "Gorou")
    type_in(laptop, "Semi-final 2", "Brick")
    expect(phone.locator("#up-next")).to_contain_text("Gorou vs Brick")
    laptop.get_by_role("link", name="Semi-final 1", exact=True).click()
    assert_accessible(laptop)
    laptop.get_by_role("link", name="Correct").click()
    laptop.get_by_role("radio", name="Sora").check()
    laptop.get_by_role("button", name="Save the correction").click()
    expect(laptop.get_by_text("Final: Sora replaces Gorou.")).to_be_visible()
    laptop.get_by_role("button", name="Make the change").click()
    assert_accessible(laptop)

    type_in(laptop, "Final", "Sora")
    expect(phone.locator("#crown")).to_contain_text("Sora")
    assert_accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.locator("#records").get_by_role("link", name="Sora").click()
    open_under_more(phone, "Career")
    expect(phone.locator("#tournament-record")).to_contain_text("Won 3, lost 0")
