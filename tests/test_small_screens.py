"""What must stay readable when room is short."""

from playwright.sync_api import expect

from tests.characters.factories import GOROU, approved, npc
from tests.combat.playing import at_the_fight
from tests.combat.scenes import begun, in_order
from tests.thrash_site.modules.switching import switch

NINJA = "Shadowclan Nightblade Assassin"
# The names that are on two lines, or whose number lies outside the box that holds them.
SPOILT_NAMES = """(places) => places.filter((place) => place.checkVisibility()).filter((place) => {
    const [name, number] = [...place.querySelectorAll(".short-name > *")].map((each) => each.getBoundingClientRect());
    return name.height > 30 || (number && number.right > place.getBoundingClientRect().right + 0.5);
}).map((place) => place.outerHTML)"""


def crowd(*heroes):
    fight = begun(list(heroes), [npc(heroes[0].campaign, name=f"{NINJA} {number}") for number in range(1, 6)])
    return in_order(fight, *fight.state.fighters)


def test_a_crowded_fight_keeps_gauges_and_copy_numbers_on_a_phone(screens, campaign, gm, player, other_player):
    for module in ("cinematic", "drama-dice"):
        switch(campaign, module)
    fight = crowd(approved(player), approved(other_player, GOROU))

    for member in (player, gm):
        phone = at_the_fight(screens.phone(member.user), fight)

        for gauge in ("grit", "fire", "drama"):
            expect(phone.locator(f"#card-gorou .gauge-{gauge} .meter-value")).to_be_visible()
        expect(phone.locator(".far .short-name > :last-child")).to_have_text(list("12345"))
        names = phone.locator(".hud-name, .aim label, [aria-current] > .order-name, .pad-tab:has(:checked)")
        assert names.evaluate_all(SPOILT_NAMES) == []
        assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_super_bar_has_room_for_its_cells_in_a_crowd(screens, gm, player):
    fight = crowd(approved(player))
    laptop = at_the_fight(screens.laptop(gm.user, viewport={"width": 1280, "height": 720}), fight)

    widths = laptop.locator(".hud .super .bar").evaluate_all("(bars) => bars.map((bar) => bar.clientWidth)")
    assert len(widths) == 6
    assert min(widths) >= 40  # ten cells, each wider than the line beside it


def test_a_sheet_on_a_phone_has_four_tabs_and_its_moves_first(screens, campaign, player):
    switch(campaign, "dojo")  # which adds a page
    phone = screens.phone(player.user)
    phone.goto(approved(player).get_absolute_url())

    tabs = phone.get_by_role("navigation", name="This fighter").locator("> a, summary")
    expect(tabs).to_have_text(["Sheet", "Story", "Advance", "More"])
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=0.99)
    expect(phone.locator(".sheet h2").first).to_have_text("Move list")
    expect(phone.locator(".move").first).to_be_in_viewport()

    tabs.last.tap()
    for link in phone.locator("#fighter-menu a").all():
        box = link.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
    expect(phone.locator("#fighter-menu a")).to_contain_text(["Career", "Ledger", "Past", "Dojo", "Print A4"])
