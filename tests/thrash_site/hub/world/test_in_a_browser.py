from playwright.sync_api import expect

from tests.support.screens import assert_accessible, wait_until_live
from tests.thrash_site.hub.journal.desk import url
from tests.thrash_site.hub.world.city import add_secrets, shared_world
from thrash_site.hub.journal.models import Note


def test_a_player_links_by_touch_and_the_gm_by_keyboard(screens, gm, player, other_player):
    world = add_secrets(shared_world(gm, player, other_player))
    pia, gwen = screens.phone(player.user, color_scheme="light"), screens.laptop(gm.user, color_scheme="dark")

    pia.goto(world.tetsu.get_absolute_url())
    pia.get_by_role("link", name="Zanzo").tap()
    expect(pia.get_by_label("Title")).to_have_value("Zanzo")
    box = pia.get_by_label("Note", exact=True)
    pia.get_by_role("button", name="Task").tap()
    pia.keyboard.type("Ask @mad")
    expect(pia.get_by_role("option", name="Madame Kiku")).to_be_visible()
    assert_accessible(pia)
    pia.get_by_role("option", name="Madame Kiku").tap()
    pia.keyboard.type("about ")
    pia.get_by_role("button", name="Link").tap()
    pia.get_by_role("option", name="Black Lotus").tap()
    expect(box).to_have_value("- [ ] Ask @Madame Kiku about [[Black Lotus]]")
    pia.get_by_role("button", name="Save").tap()
    pia.get_by_role("checkbox", name="Ask @Madame Kiku").tap()
    expect(pia.get_by_text("Earlier versions", exact=True)).to_be_visible()

    gwen.goto(f"{pia.url}edit/")
    gwen.get_by_label("Note", exact=True).press("Control+End")
    gwen.keyboard.press("Enter")
    gwen.get_by_role("button", name="Secret passage").click()
    gwen.keyboard.type("He serves [[the")
    names = gwen.get_by_role("listbox").get_by_role("option")
    expect(names).to_contain_text(["The debt", "The docks", "The Inner Circle"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        gwen.keyboard.press(key)
    gwen.get_by_role("button", name="Save").click()
    expect(gwen.locator(".written .gm")).to_contain_text("He serves The Inner Circle")
    assert_accessible(gwen)
    assert Note.objects.get(title="Zanzo").body == "- [x] Ask @Madame Kiku about [[Black Lotus]]"

    gwen.get_by_role("link", name="Black Lotus").click()
    gwen.get_by_role("button", name="Advance").click()
    expect(gwen.get_by_role("img", name="Clock: 5 of 6")).to_be_visible()
    assert_accessible(gwen)

    gwen.goto(world.debt.get_absolute_url())
    wait_until_live(gwen)
    gwen.get_by_role("link", name="Add someone").click()
    gwen.get_by_role("dialog").get_by_label("Name", exact=True).fill("kik")
    gwen.get_by_role("option", name="Madame Kiku").click()
    gwen.keyboard.press("Enter")
    expect(gwen.get_by_role("button", name="Remove Madame Kiku")).to_be_visible()

    pia.goto(world.sora.get_absolute_url())
    pia.get_by_role("link", name="About and credits").scroll_into_view_if_needed()
    expect(pia.locator("#backlinks a")).to_have_text(["The docks Place"])

    for page in (pia, gwen):
        page.goto(url("web", gm))
        page.get_by_role("link", name="Black Lotus, Faction").locator("circle.ring").click(force=True)
        expect(page.get_by_role("heading", level=1)).to_have_text("Black Lotus")
        assert_accessible(page)
    for name in ("timeline", "factions"):
        pia.goto(url(name, gm))
        assert_accessible(pia)
