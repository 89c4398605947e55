from playwright.sync_api import expect

from tests.characters.factories import GOROU, SORA, approved, npc
from tests.combat.playing import at_the_fight, health_of, log_of, pad, tap
from tests.combat.scenes import begun, in_order
from tests.support.screens import assert_accessible


def choose(phone, spend, amount):
    phone.get_by_role("group", name=spend).get_by_role("radio", name=str(amount), exact=True).check()


def test_sora_pours_seven_dice_into_a_power_move_and_two_of_them_match(screens, campaign, gm, player):
    laptop, phone = screens.laptop(gm.user), screens.phone(player.user)
    laptop.goto(f"{campaign.get_absolute_url()}settings/")
    laptop.get_by_role("link", name="Optional modules").click()
    laptop.get_by_role("button", name="Switch on Drama Dice").click()
    expect(laptop.get_by_label("Least damage for a die")).to_have_value("1")
    assert_accessible(laptop)
    edge, kick = {"id": "power-move", "ranks": 3}, {"drama-dice": {"power_moves": ["kick"]}}
    fight = in_order(
        begun(approved(player, traits=(*SORA.traits, edge), module_data=kick), npc(campaign, GOROU)), "sora", "gorou"
    )
    at_the_fight(laptop, fight), at_the_fight(phone, fight)
    dice = phone.locator("#card-sora .gauge-drama .meter-value")
    expect(dice).to_have_text("1")

    laptop.get_by_role("button", name="Change Sora").click()
    laptop.get_by_role("spinbutton", name="Drama").fill("7")
    laptop.get_by_role("button", name="Apply").click()
    expect(dice).to_have_text("7")

    pad(phone).get_by_role("button", name="Sums and options for Kick", exact=True).click()
    choose(phone, "Power move", 3)
    choose(phone, "Pay Ki", 2)
    choose(phone, "Add to the roll", 2)
    for name, face in (("die-roll-3", 7), ("die-roll-2", 4), ("die-roll", 4)):
        phone.locator(f'#drawer [name="{name}"]').fill(str(face))
    expect(phone.locator(".sums")).to_contain_text("2 AP, 7 Drama Dice")
    expect(phone.locator(".sums")).to_contain_text("power move 6")
    assert_accessible(phone)
    phone.locator("#drawer").get_by_role("button", name="Kick", exact=True).click()

    expect(laptop.locator(".drama-throw")).to_contain_text("A match! 8")
    expect(dice).to_have_text("0")
    assert_accessible(laptop)
    tap(laptop, "take")
    expect(health_of(phone, "gorou")).to_contain_text("38")
    expect(log_of(phone)).to_contain_text("Gorou gains 1 Drama Die from the pain, and has 2.")

    laptop.get_by_role("button", name="Undo").click()
    expect(laptop.locator(".drama-throw")).to_be_visible()
    laptop.get_by_role("button", name="Undo").click()
    expect(dice).to_have_text("7")
