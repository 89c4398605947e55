from django.urls import reverse
from playwright.sync_api import expect

from combat.big_screen.services import switch_on
from tests.campaigns.pictures.album import new_picture
from tests.characters.factories import approved, npc
from tests.combat.scenes import begun, do, in_order
from tests.support.screens import assert_accessible, wait_until_live
from tests.thrash_site.hub.journal.desk import url, write
from thrash_site.hub.journal.pictures import add_to_note
from thrash_site.hub.showing import services
from thrash_site.hub.showing.cards import Card, Kind

IS_ON_TOP = """(button) => {
    const box = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def test_one_tap_reaches_the_tv_and_each_phone_and_keeps_what_is_typed(screens, gm, player, other_player):
    letter = write(gm, "A letter", "Come alone.", kind="handout", secret=True)
    add_to_note(member=gm, note=letter, new=new_picture())
    laptop, tv = screens.laptop(gm.user), screens.laptop()
    reading, writing = screens.phone(player.user), screens.phone(other_player.user)
    laptop.goto(letter.get_absolute_url())
    tv.goto(switch_on(campaign=gm.campaign).get_absolute_url())
    reading.goto(reverse("hub:home"))
    writing.goto(url("write_note", gm))
    writing.get_by_label("Note", exact=True).fill("Half a tho")

    laptop.get_by_role("button", name="Show: A letter").click()

    expect(tv.locator("#on-tv")).to_contain_text("Come alone.")
    expect(tv.locator(".tv-image")).to_have_js_property("naturalWidth", 64)
    expect(reading.get_by_text("Come alone.")).to_be_visible()
    expect(writing.get_by_role("heading", name="A letter")).to_be_visible()
    expect(writing.get_by_text("Come alone.")).to_be_hidden()
    writing.keyboard.type("ught")
    expect(writing.get_by_label("Note", exact=True)).to_have_value("Half a thought")
    for page in (reading, laptop):
        assert_accessible(page)

    reading.get_by_role("button", name="Close").tap()
    reading.reload()
    expect(reading.locator("#shown")).to_contain_text("Come alone.")
    expect(reading.locator("#shown")).to_be_hidden()

    laptop.get_by_role("button", name="Take back").click()
    for page, region in ((tv, "#on-tv"), (writing, "#shown"), (laptop, "#shown")):
        expect(page.locator(region)).to_be_empty()

    laptop.get_by_label("Show A letter to one player").click()
    laptop.get_by_role("button", name="Only to Pia").click()
    expect(reading.get_by_text("For your eyes only")).to_be_visible()
    expect(laptop.locator("#shown")).to_contain_text("Only to Pia")


def test_in_a_fight_it_gives_way_to_a_question_and_waits_behind_a_button(screens, gm, player):
    fight = in_order(begun(approved(player), npc(gm.campaign)), "gorou", "sora")
    phone = screens.phone(player.user)
    phone.goto(fight.get_absolute_url())
    wait_until_live(phone)

    services.show(campaign=gm.campaign, thing=Card(Kind.TITLE, "The roof gives way", "Dust everywhere."))

    opener, card = phone.get_by_label("What the GM is showing"), phone.locator(".shown-card")
    expect(card).to_be_visible()

    do(fight, "gorou", "attack:punch", on="sora")

    expect(card).to_be_hidden()
    services.show(campaign=gm.campaign, thing=Card(Kind.TITLE, "Sirens"))
    expect(card).to_contain_text("Sirens")
    expect(card).to_be_hidden()
    expect(phone.locator(".pad")).to_have_css("pointer-events", "auto")  # a new pad waits a moment
    assert phone.locator('#pads button[value="defend:block"]').evaluate(IS_ON_TOP)
    opener.tap()
    expect(card).to_be_visible()
