import re

from playwright.sync_api import expect

from characters.rules.ready import quick_start
from combat import services
from combat.engine.gm_actions import SetGauge
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.characters.factories import approved
from tests.combat.playing import at_the_fight, button, log_of, pad, tap
from tests.combat.scenes import direct, in_order, orders
from tests.support.screens import assert_accessible, wait_until_live
from tests.thrash_site.modules.switching import switch


def choose(phone, spend, amount):
    phone.get_by_role("group", name=re.compile(f"^{spend}")).get_by_role("radio", name=str(amount), exact=True).check()


def test_two_phones_pour_their_fire_into_a_third_and_the_boss_falls(screens, campaign, gm, player, other_player):
    switch(campaign, "cinematic")
    cast = {"junia": ("hero", player), "sefa": ("archer", other_player), "oye": ("scholar", gm)}
    party = [
        approved(who, quick_start(role, campaign.rulebook, 1), name=key.title()) for key, (role, who) in cast.items()
    ]
    laptop, lead, helper = screens.laptop(gm.user), screens.phone(player.user), screens.phone(other_player.user)
    laptop.goto(f"/c/{campaign.pk}/fights/")
    laptop.get_by_role("link", name="Ready boss").click()
    expect(laptop.get_by_role("button", name="Prepare this fight")).to_be_visible()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Add a boss").click()
    expect(laptop.get_by_text("Boss is on your roster.")).to_be_visible()
    picks, boss = [FighterPick(each, 1) for each in party], NpcPick(campaign.npcs.get(), 2)
    fight = services.begin(encounter=services.prepare(campaign=campaign, picks=picks, npcs=[boss]), by=None, seed="x")
    in_order(fight, *cast, "boss-1")
    for key in cast:
        direct(fight, SetGauge(on=key, gauge="fire", to=3))
        orders(fight, key, own_dice=True, ask_to_dig=False)
    tv = screens.laptop(viewport={"width": 1280, "height": 720})
    laptop.goto(f"/c/{campaign.pk}/fights/")
    laptop.get_by_role("link", name="Big screen").click()
    laptop.get_by_role("button", name="Make the link").click()
    tv.goto(laptop.get_by_label("Link for a TV").input_value())
    wait_until_live(tv)
    for page in (laptop, lead, helper):
        at_the_fight(page, fight)

    tap(lead, "team-attack")
    expect(button(helper, "help:spirit")).to_be_visible()
    expect(tv.locator(".team-attack .pending")).to_have_count(2)
    assert_accessible(helper)
    tap(helper, "help:spirit", 8)
    tap(helper, "lend")
    expect(pad(laptop)).to_have_attribute("data-fighter", "oye")
    tap(laptop, "help:spot", 10)
    tap(laptop, "lend")
    expect(tv.locator(".team-total")).to_have_text("Junia leads +5 AV 9 Fire")

    pad(lead).get_by_role("button", name="Sums and options for Punch", exact=True).click()
    choose(lead, "Aim", 4)
    choose(lead, "Force", 5)
    expect(lead.locator(".sums")).to_contain_text("2 AP, 9 Fire")
    expect(lead.locator(".sums")).to_contain_text("K.O.")
    assert_accessible(lead)
    lead.locator('#drawer [name="die-roll"]').fill("9")
    lead.locator("#drawer").get_by_role("button", name="Punch", exact=True).click()
    expect(tv.locator(".team-total")).to_contain_text("Team finisher")
    tap(laptop, "defend:defend", 5)

    expect(log_of(helper)).to_contain_text("it goes straight past Boss’s Grit")
    expect(helper.locator("#finale")).to_contain_text("K.O.")
    laptop.get_by_role("button", name="Undo").click()
    expect(tv.locator(".team-attack")).to_be_visible()
    laptop.get_by_role("button", name="Undo").click()
    expect(helper.locator("#card-sefa .gauge-fire .meter-value")).to_have_text("3")
