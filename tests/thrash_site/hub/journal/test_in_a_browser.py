from playwright.sync_api import expect

from tests.characters.factories import approved
from tests.support.screens import assert_accessible
from tests.thrash_site.hub.journal.desk import url, write


def test_a_note_is_written_on_a_phone_fought_over_and_found(screens, gm, player):
    sora = approved(player)
    write(gm, "The truth about Tetsu", "He is the champion.", secret=True, fighters=[sora])
    pia, gwen = screens.phone(player.user, color_scheme="light"), screens.laptop(gm.user, color_scheme="dark")

    pia.goto(sora.get_absolute_url())
    pia.get_by_role("link", name="Write a note").click()
    pia.get_by_label("Title").fill("Old Tetsu")
    pia.get_by_label("Note", exact=True).fill("Sells **noodles** to Ryū.")
    pia.get_by_role("button", name="Preview").click()
    expect(pia.locator("#preview strong")).to_have_text("noodles")
    pia.get_by_role("button", name="Save").click()
    expect(pia.get_by_role("link", name="Sora")).to_be_visible()
    assert_accessible(pia)

    gwen.goto(pia.url)
    for page, words in ((pia, "Sells soba to Ryū."), (gwen, "Sells ramen to Ryū.")):
        page.get_by_role("link", name="Edit", exact=True).click()
        page.get_by_label("Note", exact=True).fill(words)
    gwen.get_by_role("button", name="Save").click()
    expect(gwen.locator(".written")).to_contain_text("ramen")
    pia.get_by_role("button", name="Save").click()
    expect(pia.get_by_role("alert")).to_contain_text("Gwen changed this note")
    expect(pia.get_by_label("The note as saved")).to_have_value("Sells ramen to Ryū.")
    assert_accessible(pia)
    pia.get_by_label("Note", exact=True).fill("Sells soba and ramen to Ryū.")
    pia.get_by_role("button", name="Save").click()
    expect(pia.locator(".written")).to_contain_text("soba and ramen")

    for page, hits in ((pia, 1), (gwen, 2)):
        page.goto(url("journal", gm))
        page.get_by_role("searchbox").fill("tets")
        page.keyboard.press("Enter")
        expect(page.locator(".hits mark")).to_have_text(["Tetsu"] * hits)
    assert_accessible(gwen)
    for name in ("journal", "print"):
        gwen.goto(url(name, gm))
        assert_accessible(gwen)
