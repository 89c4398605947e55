"""What goes wrong at a real table, in real browsers."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from campaigns.services import remove_player
from combat import engine
from tests.cast import seat
from tests.characters.factories import approved
from tests.combat.playing import at_the_fight, button, health_of, log_of, pad, tap
from tests.combat.scenes import begun, destiny, direct, do, orders, set_value, waited_on
from tests.support.screens import wait_until_live

TAP_AT = "(button, moment) => { setTimeout(() => button.click(), moment - Date.now()) }"


@pytest.fixture
def laptop(screens, gm):
    return screens.laptop(gm.user)


@pytest.fixture
def phone(screens, player):
    return screens.phone(player.user)


def test_the_gm_is_typing_when_a_player_acts(laptop, phone, sora, gorou, other_player):
    fight = begun(gorou, sora, approved(other_player, name="Umi"))
    for _ in range(40):
        orders(fight, "gorou")
    at_the_fight(laptop, fight), at_the_fight(phone, fight)
    laptop.get_by_role("radio", name="Umi").check()
    laptop.get_by_text("End fight").click()
    log_of(laptop).evaluate("log => { log.scrollTop = -200 }")
    first_line = log_of(laptop).locator("li").first
    place = first_line.bounding_box()["y"]
    die = pad(laptop).get_by_label("d6")
    die.press("4")

    tap(phone, "initiative")

    expect(log_of(laptop)).to_contain_text("Sora rolls initiative")
    expect(die).to_have_value("4")
    expect(die).to_be_focused()
    expect(laptop.get_by_text("Who wins?")).to_be_visible()
    assert first_line.bounding_box()["y"] == pytest.approx(place, abs=1)
    die.press("Enter")
    expect(log_of(laptop)).to_contain_text("Umi rolls initiative: 7. 7 = Agility 6 ÷ 2 + typed 4")


def test_a_tap_that_an_update_interrupts_still_counts(laptop, phone, fight):
    at_the_fight(laptop, fight), at_the_fight(phone, fight)
    laptop.get_by_label("Act for Pia").check()
    button(laptop, "attack:kick").hover()
    laptop.mouse.down()

    set_value(fight, "sora", "ap", 2)  # every dearer move leaves the pad, which moves the rest
    expect(button(phone, "attack:throw")).to_have_count(0)
    laptop.mouse.up()

    expect(log_of(laptop)).to_contain_text("Sora goes for Gorou with Kick")


def test_six_players_roll_initiative_at_once(screens, campaign):
    players = [seat(campaign, name) for name in ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")]
    fighters = [approved(player, name=f"{player}’s fighter") for player in players]
    fight = begun(fighters[:3], fighters[3:])
    phones = [at_the_fight(screens.phone(player.user), fight) for player in players]
    count_of_three = phones[0].evaluate("Date.now() + 1500")

    for phone in phones:
        button(phone, "initiative").evaluate(TAP_AT, count_of_three)

    expect(phones[0].locator(".order-name")).to_have_count(6)
    fight.refresh_from_db()
    order = [fight.state.fighters[key].name for key in fight.state.order]
    for phone in phones:
        expect(phone.locator(".order-name")).to_have_text(order)
        expect(log_of(phone).get_by_text("rolls initiative")).to_have_count(6)


def test_a_phone_sleeps_through_three_actions(screens, phone, fight):
    screens.allow("net::ERR_")
    at_the_fight(phone, fight)

    phone.context.set_offline(True)
    expect(phone.get_by_text("Offline")).to_be_visible()
    do(fight, "sora", "attack:ki-blast")
    do(fight, "gorou", "take")
    do(fight, "gorou", "attack:punch")
    phone.context.set_offline(False)

    expect(phone.get_by_text("Gorou attacks you")).to_be_visible()
    expect(health_of(phone, "gorou")).to_contain_text("41")
    expect(log_of(phone).get_by_text("Gorou does not defend.")).to_have_count(1)
    expect(phone.get_by_text("Offline")).to_have_count(0)


def test_the_server_is_killed_while_an_attack_waits(screens, server, laptop, other_player, fight):
    screens.allow("net::ERR_")
    phone = screens.phone(other_player.user)
    at_the_fight(laptop, fight), at_the_fight(phone, fight)
    tap(laptop, "attack:kick", die=5)

    server.kill()
    for page in (laptop, phone):
        expect(page.get_by_text("Offline")).to_be_visible()
    server.start()
    wait_until_live(laptop), wait_until_live(phone)

    expect(phone.locator(".roll summary")).to_have_text("Total 16")
    tap(phone, "take")
    expect(health_of(laptop, "gorou")).to_contain_text("44")


def test_a_double_tap_attacks_once(phone, fight):
    set_value(fight, "sora", "ap", 6)
    orders(fight, "gorou", defense="take")  # so the same button is under the finger again at once
    at_the_fight(phone, fight)
    attacks = log_of(phone).get_by_text("Sora goes for Gorou")

    button(phone, "attack:kick").dblclick(delay=40)
    expect(attacks).not_to_have_count(0)
    tap(phone, "end-turn")

    expect(button(phone, "end-turn")).to_have_count(0)
    expect(attacks).to_have_count(1)


def test_the_gm_undoes_a_knock_out_after_a_reload(laptop, fight, sora):
    set_value(fight, "gorou", "health", 1)
    orders(fight, "gorou", defense="take")
    before = fight.state
    at_the_fight(laptop, fight)

    def finish_him():
        laptop.get_by_role("button", name="Sums and options for Sky Lantern").click()
        laptop.get_by_label("Dig deep").fill("2")
        laptop.get_by_role("dialog").get_by_role("button", name="Sky Lantern").click()
        expect(laptop.locator("#finale")).to_contain_text("K.O.")
        return log_of(laptop).locator(".attack").last.text_content()

    attack = finish_him()
    assert destiny(sora) == 3
    laptop.reload()
    wait_until_live(laptop)
    laptop.get_by_role("button", name="Undo").click()

    expect(log_of(laptop).locator(".undone")).to_contain_text("K.O.! Gorou is out.")
    fight.refresh_from_db()
    assert replace(fight.state, prompt_ids={}) == replace(before, prompt_ids={})
    assert destiny(sora) == 5
    assert finish_him() == attack


def test_one_player_types_real_dice_and_the_gm_answers_for_another(laptop, phone, fight):
    at_the_fight(laptop, fight), at_the_fight(phone, fight)
    phone.get_by_role("button", name="Dice & orders").tap()
    phone.get_by_role("radio", name="Real dice").check()
    phone.get_by_role("button", name="Save orders").tap()

    tap(phone, "attack:kick", die=4)
    expect(laptop.locator(".waiting")).to_have_text("Waiting for Gorou to answer the attack")
    tap(laptop, "defend:block", die=1)

    # 14 against 15, and Gorou has the Destiny to turn it, so he is asked.
    assert waited_on(fight) == {"gorou": "react"}
    tap(laptop, "dig")
    tap(phone, "pass")
    expect(log_of(phone)).to_contain_text("15 = Finesse 5 + Kick 6 + typed 4")
    expect(log_of(phone)).to_contain_text("Gorou blocks Kick")


def test_nobody_waits_on_a_question_with_one_answer(phone, fight):
    barred = engine.gm_actions.AddModifier(on="gorou", name="Asleep", bars=("act", "defend"))
    at_the_fight(phone, fight)
    direct(fight, barred)

    tap(phone, "attack:kick")

    expect(health_of(phone, "gorou")).to_contain_text("44")


def test_a_removed_player_is_shown_out_and_their_fighter_stays(phone, player, fight):
    at_the_fight(phone, fight)

    remove_player(member=player)

    expect(phone).to_have_url("/")
    assert waited_on(fight) == {"sora": "turn"}
