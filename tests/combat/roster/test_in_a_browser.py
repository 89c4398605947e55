"""The GM stocks the roster on a laptop, and sends five thugs at a player."""

from playwright.sync_api import expect

from tests.combat.playing import health_of, join_fight, log_of, pad, set_up_fight, tap
from tests.combat.roster.desk import url
from tests.combat.scenes import do, in_order
from tests.support.screens import assert_accessible, wait_until_live


def test_the_gm_makes_a_thug_and_fights_with_five(screens, campaign, gm, player, sora):
    laptop = screens.laptop(gm.user)
    laptop.goto(url("fights", campaign))
    laptop.get_by_role("link", name="NPC roster").click()
    laptop.get_by_role("link", name="Add an NPC").click()
    expect(laptop.get_by_role("heading", name="Villains")).to_be_visible()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Add Bruiser").click()

    laptop.get_by_role("link", name="Edit Bruiser").click()
    laptop.get_by_label("Name", exact=True).first.fill("Thug")
    laptop.get_by_role("button", name="Add attack").click()
    move = laptop.get_by_role("group", name="Attack 8")
    for label, typed in (("Name", "Bar Stool"), ("AV", "14"), ("Damage", "3")):
        move.get_by_label(label, exact=True).fill(typed)
    move.get_by_text("Effects").click()
    move.get_by_label("Counters aerial").check()
    assert_accessible(laptop)
    move.get_by_label("Damage", exact=True).press("Enter")
    expect(laptop.get_by_role("row", name="Bar Stool")).to_contain_text("counters aerial")
    assert_accessible(laptop)

    set_up_fight(laptop, {"Sora": 1, "Thug": 2})
    laptop.get_by_label("How many of Thug").fill("5")
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Begin the fight").click()
    wait_until_live(laptop)
    phone = screens.phone(player.user)
    phone.goto(url("fights", campaign))
    join_fight(phone)

    fight = in_order(campaign.encounters.get(), "sora")
    do(fight, "sora", "attack:kick", roll=1, on="thug-3")
    expect(pad(laptop)).to_have_attribute("data-fighter", "thug-3")
    tap(laptop, "take")
    expect(health_of(phone, "thug-3")).to_contain_text("23")
    expect(health_of(phone, "thug-4")).not_to_contain_text("23")

    do(fight, "sora", "end-turn")
    tap(laptop, "attack:move-8")
    expect(log_of(phone)).to_contain_text("Bar Stool")
