from playwright.sync_api import expect

from tests.characters.factories import approved
from tests.support.screens import assert_accessible


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def look_up(page, campaign, typed, name):
    page.goto(f"/c/{campaign.pk}/rules/")
    page.get_by_role("searchbox").press_sequentially(typed)
    expect(page.locator("#found-count")).to_contain_text("match")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("link", name=name, exact=True).first.click()


def test_the_gm_changes_punch_and_a_player_finds_it_on_a_phone(screens, campaign, gm, player):
    sora = approved(player)
    gwen, pia = screens.laptop(gm.user, color_scheme="dark"), screens.phone(player.user, color_scheme="light")

    look_up(gwen, campaign, "punch", "Punch")
    gwen.get_by_role("link", name="Change").click()
    gwen.get_by_label("Damage", exact=True).fill("40 + strength/2")
    check(gwen)
    gwen.get_by_role("button", name="Review").click()
    expect(gwen.get_by_role("article")).to_contain_text("Punch damage: 6 → 42")
    check(gwen)
    gwen.get_by_role("button", name="Save").click()
    expect(gwen.get_by_text("Punch is saved.")).to_be_visible()

    pia.goto(sora.get_absolute_url())
    expect(pia.get_by_role("main")).to_contain_text("42")
    pia.goto(f"/c/{campaign.pk}/rules/")
    check(pia)
    look_up(pia, campaign, "pnuch", "Punch")
    expect(pia.get_by_role("listitem").filter(has_text="40 + Strength ÷ 2")).to_contain_text("house rule")
    check(pia)
    pia.get_by_role("link", name="Action Value").click()
    expect(pia.get_by_role("heading", name="Action Value")).to_be_visible()
    check(pia)


def test_the_meter_follows_the_gm_designing_a_move(screens, campaign, gm):
    gwen = screens.laptop(gm.user, color_scheme="light")
    gwen.goto(f"/c/{campaign.pk}/rules/house/")
    gwen.get_by_role("link", name="New attack").click()
    meter = gwen.locator("#design")

    gwen.get_by_label("Knock-down").check()
    expect(meter).to_contain_text("Room for 2 more")
    gwen.get_by_label("Damage", exact=True).fill("16 + strength/2")
    expect(meter).to_contain_text("1 over")
    check(gwen)
    gwen.get_by_label("Name", exact=True).fill("Dragon Fang")
    gwen.get_by_label("In one line").fill("A bite.")
    gwen.get_by_role("button", name="Review").click()
    gwen.get_by_role("button", name="Save").click()

    expect(gwen.get_by_role("heading", name="Dragon Fang")).to_be_visible()
    gwen.goto(f"/c/{campaign.pk}/rules/house/")
    expect(gwen.get_by_role("link", name="Delete Dragon Fang")).to_be_visible()
    check(gwen)
