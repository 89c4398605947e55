from playwright.sync_api import expect

from tests.characters.factories import GOROU, SORA, approved, npc
from tests.characters.pages import fresh, give
from tests.characters.sheet_tabs import open_under_more
from tests.combat.playing import at_the_fight, button, log_of, tap
from tests.combat.scenes import begun, in_order, orders
from tests.support.screens import assert_accessible
from tests.thrash_site.modules.switching import switch

from .students import up_to, with_items


def test_sora_takes_her_fourth_dan_learns_palm_and_stuns_gorou_with_it(screens, campaign, gm, player):
    switch(campaign, "dojo")
    sora = approved(player, with_items(SORA, *up_to("wing-chun", 3)))
    give(gm, sora, advances=3)
    laptop, phone = screens.laptop(gm.user), screens.phone(player.user)
    phone.goto(sora.get_absolute_url())
    open_under_more(phone, "Dojo")
    expect(phone.get_by_role("button", name="Take the dan Wing Chun Learn Locking Block first")).to_be_disabled()

    for step in ("Learn Locking Block", "Take the dan Wing Chun", "Learn Palm"):
        phone.get_by_role("button", name=f"{step} 1 Advance").click()

    expect(phone.get_by_role("img", name="4th dan of 7")).to_be_visible()
    expect(phone.locator("#advances")).to_have_text("0")
    assert_accessible(phone)

    fight = in_order(begun(fresh(sora), npc(campaign, GOROU)), "sora", "gorou")
    orders(fight, "sora", own_dice=True), orders(fight, "gorou", own_dice=True)
    at_the_fight(laptop, fight), at_the_fight(phone, fight)
    expect(laptop.locator("#card-sora")).to_contain_text("Wing Chun 4th dan")
    tap(phone, "attack:form-palm", die=5)
    expect(laptop.locator("#dojo-riders")).to_have_text("Plain check (15) at −2 or stunned")
    tap(laptop, "take")
    expect(button(laptop, "roll")).to_contain_text("Withstand Palm")
    assert_accessible(laptop)
    tap(laptop, "roll", die=1)

    expect(phone.locator("#card-gorou")).to_contain_text("Stunned")
    expect(log_of(phone)).to_contain_text("Gorou is stunned, and loses all AP and the next gain.")
    laptop.get_by_role("button", name="Undo").click()
    expect(phone.locator("#card-gorou")).not_to_contain_text("Stunned")
