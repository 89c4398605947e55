"""The look editor on a phone."""

from playwright.sync_api import expect

from characters.art import figure_url
from tests.characters.factories import approved
from tests.characters.pages import fresh
from tests.support.screens import assert_accessible, wait_until_live


def test_a_player_chooses_a_look_while_the_gm_watches_the_sheet(screens, gm, player):
    sora = approved(player, look={"build": "athlete"})
    phone, laptop = screens.phone(player.user), screens.laptop(gm.user)
    laptop.goto(sora.get_absolute_url())
    wait_until_live(laptop)
    phone.goto(sora.get_absolute_url())
    phone.get_by_role("link", name="Change look").tap()

    phone.wait_for_url("**/look/")
    phone.locator("[name=build][value=giant]").focus()
    phone.keyboard.press("Enter")
    expect(phone.locator("[name=build][aria-pressed=true]:focus")).to_have_attribute("value", "giant")
    phone.get_by_role("link", name="Outfit", exact=True).tap()
    phone.locator("[name=outfit][aria-pressed=false]").last.tap()
    expect(phone.locator("[name=outfit]").last).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("#preview")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("link", name="Outfit", exact=True)).to_be_in_viewport()
    chosen = figure_url(fresh(sora).look)
    expect(laptop.locator("#banner .full-figure")).to_have_attribute("src", chosen)
    assert_accessible(phone)

    phone.get_by_role("button", name="Surprise me").tap()
    expect(phone.locator("#preview")).not_to_have_attribute("src", chosen)
    phone.get_by_role("link", name="Colours", exact=True).tap()
    expect(phone.locator("[name=palette]").first).to_be_in_viewport(ratio=1)
    phone.get_by_label("Main colour").fill("#010203")
    expect(phone.locator("#colour-main[value='#010203']")).to_be_attached()
    phone.get_by_role("button", name="Undo").tap()
    phone.get_by_role("button", name="Undo").tap()
    expect(phone.locator("#preview")).to_have_attribute("src", chosen)
    expect(phone.get_by_label("Main colour")).to_have_value(fresh(sora).look.main)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
