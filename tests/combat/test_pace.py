"""The pace of a fight, through its pages. Sora's Kick is AV 11, and Gorou's Block is AV 13."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from campaigns.rulebook import NEW_CAMPAIGN, Options
from campaigns.services import change_settings
from combat import engine, services
from combat.sparring import services as sparring
from tests.cast import client_for
from tests.characters.factories import approved, draft, npc
from tests.combat.autoplay.cpu import hand, let_bots_move
from tests.combat.console import desk
from tests.combat.console.desk import bring_in, correct, drawer, replayed, submit, table, undo
from tests.combat.pages import HTMX, Forms, open_choice, pad_of, page, send, toast_of, url
from tests.combat.scenes import begun, direct, do, orders, quick_duel, set_value, waited_on

pytestmark = pytest.mark.usefixtures("quick_pace")


@pytest.fixture
def fight(sora, gorou):
    return quick_duel(sora, gorou)


def strip(client, fight, key):
    forms = Forms(page(client, fight)).all
    return next((form for form in forms if form.attrs.get("id", "").startswith(f"pace-{key}")), None)


def switches(client, fight, key):
    return re.findall(rf'name="change" value="([^"]+)" hx-post="{url("pace", fight, key)}"', page(client, fight))


def press(client, fight, key, change):
    if form := strip(client, fight, key):
        assert change in form.values("change")
        return submit(client, fight, form, change=change)
    assert change in switches(client, fight, key)
    return desk.press(client, "pace", fight, key, change=change)


def orders_of(fight, key):
    fight.refresh_from_db()
    return fight.state.fighters[key].orders


def lose_a_roll(fight):
    """Sora could turn it with Destiny."""
    do(fight, "sora", "attack:kick", roll=5)
    do(fight, "gorou", "defend:block", roll=4)
    assert waited_on(fight) == {"sora": "react"}


def reach_round(fight, number):
    while fight.state.round < number:
        do(fight, fight.state.turn, "end-turn")


def test_a_new_campaign_opens_on_a_turn_and_an_old_one_on_initiative(campaign, sora, gorou):
    assert (NEW_CAMPAIGN.quick_pace, Options().quick_pace) == (True, False)
    quick = begun(sora, gorou)
    assert list(waited_on(quick).values()) == ["turn"]
    services.end(encounter=quick, by=None)

    campaign.options = Options()
    campaign.save()
    assert waited_on(begun(sora, gorou)) == {"sora": "initiative", "gorou": "initiative"}


@pytest.mark.parametrize("change", ["real-dice", "full-control"])
def test_one_switch_brings_initiative_back_for_this_fight_and_the_next(player_client, fight, sora, gorou, change):
    press(player_client, fight, "sora", change)
    do(fight, "sora", "end-turn")
    do(fight, "gorou", "end-turn")
    assert waited_on(fight) == {"sora": "initiative"}

    services.end(encounter=fight, by=None)
    assert waited_on(begun(sora, gorou)) == {"sora": "initiative"}


def test_real_dice_chosen_beforehand_roll_the_first_initiative_and_then_the_pad_decides(
    player, player_client, campaign, sora, gorou
):
    choose = reverse("combat:choose_dice", args=[campaign.pk])
    for address in (draft(player, name="Umi").get_absolute_url(), reverse("combat:fights", args=[campaign.pk])):
        assert choose in player_client.get(address).text
    player_client.post(choose, {"own_dice": "on"}, headers=HTMX)

    first = begun(sora, gorou)
    assert waited_on(first) == {"sora": "initiative"}
    assert (orders_of(first, "sora").quick, orders_of(first, "gorou").own_dice) == (True, False)

    press(player_client, first, "sora", "app-dice")
    services.end(encounter=first, by=None)
    assert list(waited_on(begun(sora, gorou)).values()) == ["turn"]


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_each_gm_of_an_older_campaign_is_offered_the_pace_once(campaign, gm_client, co_gm, player_client, answer):
    def offered(client):
        return offer in client.get(reverse("combat:fights", args=[campaign.pk])).text

    offer, cory = reverse("combat:answer_pace_offer", args=[campaign.pk]), client_for(co_gm.user)
    assert not offered(gm_client)
    campaign.options = Options()
    campaign.save()
    assert (offered(gm_client), offered(cory), offered(player_client)) == (True, True, False)

    gm_client.post(offer, {"answer": answer}, headers=HTMX)
    assert (offered(gm_client), offered(cory)) == (False, answer == "no")
    cory.post(offer, {"answer": "no"}, headers=HTMX)
    campaign.refresh_from_db()
    assert campaign.options.quick_pace == (answer == "yes")

    change_settings(campaign=campaign, options={"quick_pace": False})
    assert not offered(gm_client)


def test_a_switch_that_is_sent_twice_is_one_step(player_client, fight):
    before = fight.version
    for _ in range(2):
        assert desk.press(player_client, "pace", fight, "sora", change="real-dice").status_code == 204
    assert fight.version == before + 1


def test_one_undo_takes_back_a_tap_and_all_that_it_set_off_and_nothing_redoes_itself(fight):
    do(fight, "sora", "end-turn")
    do(fight, "gorou", "attack:punch", then_end=True)
    before = fight.state
    do(fight, "sora", "take")
    after = fight.state
    assert after.round == 2

    undo(fight)
    assert replace(fight.state, prompt_ids={}) == replace(before, prompt_ids={})
    do(fight, "sora", "take")
    assert fight.state.fighters == after.fighters


def test_the_pad_sends_an_attack_with_the_end_of_the_turn_and_remembers_it(player_client, gm_client, fight):
    pad = pad_of(player_client, fight, "sora")
    assert "then_end" not in pad.fields
    (opened,) = Forms(open_choice(player_client, pad, choice="attack:punch", then_end="on").text).all
    send(player_client, opened)
    do(fight, "gorou", "take")
    assert waited_on(fight) == {"gorou": "turn"}
    assert table(replayed(gm_client, fight))[1:] == table(fight.state)[1:]

    while waited_on(fight) != {"sora": "turn"}:
        do(fight, "gorou", "end-turn")
    assert pad_of(player_client, fight, "sora").fields["then_end"] == "on"


def test_an_add_ons_own_button_sends_the_move_with_it(other_player_client, fight):
    set_value(fight, "gorou", "ap", 6)
    do(fight, "sora", "attack:kick")
    pad = pad_of(other_player_client, fight, "gorou")
    (opened,) = Forms(open_choice(other_player_client, pad, choice="counter:punch").text).all
    assert "partial-counter" in opened.values("also")

    submit(other_player_client, fight, opened, also="partial-counter")
    assert fight.steps.last().action.add == ("partial-counter",)


def test_one_tap_silences_digging_deep_and_one_brings_it_back(player_client, other_player_client, fight):
    set_value(fight, "sora", "ap", 6)
    lose_a_roll(fight)
    press(player_client, fight, "sora", "silence")
    assert (waited_on(fight), fight.state.fighters["sora"].destiny) == ({"sora": "turn"}, 5)
    assert "Ask me again about Destiny" in page(player_client, fight)
    assert "Ask me again" not in page(other_player_client, fight)

    do(fight, "sora", "attack:kick", roll=5)
    do(fight, "gorou", "defend:block", roll=6)
    assert waited_on(fight) == {"sora": "turn"}
    press(player_client, fight, "sora", "ask-again")
    set_value(fight, "gorou", "defenses", 0)
    lose_a_roll(fight)


def test_one_undo_brings_back_a_silenced_question_and_silencing_it_again_lets_the_bots_go_on(player_client, fight):
    lose_a_roll(fight)
    hand(fight, "gorou")
    press(player_client, fight, "sora", "silence")
    undo(fight)
    assert (waited_on(fight), orders_of(fight, "sora").ask_to_dig) == ({"sora": "react"}, True)
    assert let_bots_move(fight) == 0

    press(player_client, fight, "sora", "silence")
    assert let_bots_move(fight) > 0


def test_a_late_tap_on_silence_changes_nothing(player_client, fight):
    lose_a_roll(fight)
    form = strip(player_client, fight, "sora")
    do(fight, "sora", "pass")

    assert "moved on" in toast_of(submit(player_client, fight, form, change="silence"))
    assert orders_of(fight, "sora").ask_to_dig


@pytest.mark.parametrize("fields", [{}, {"change": "louder"}, {"change": "silence", "prompt": "x"}])
def test_a_broken_tap_is_refused(player_client, fight, fields):
    assert "did not arrive whole" in toast_of(player_client.post(url("pace", fight, "sora"), fields, headers=HTMX))


def test_silencing_aborts_leaves_breakfalls_and_destiny_asked_about(player_client, fight, gorou):
    set_value(fight, "sora", "ap", 6)
    set_value(fight, "gorou", "ap", 6)
    do(fight, "sora", "attack:kick", roll=1, dig=0)
    do(fight, "gorou", "counter:punch", roll=10, dig=5)  # too far ahead for her Destiny
    assert "stop asking about aborts<" in page(player_client, fight)

    press(player_client, fight, "sora", "silence")
    kept = orders_of(fight, "sora")
    assert (kept.asks_to_abort, kept.ask_to_react, kept.ask_to_dig) == (False, True, True)


def test_the_gm_can_silence_for_a_player_with_no_phone_and_the_player_can_see_it(gm_client, player_client, fight):
    lose_a_roll(fight)
    press(gm_client, fight, "sora", "silence")
    assert "ask-again" in switches(player_client, fight, "sora")


def test_standing_orders_are_offered_after_round_two_and_once_only(player_client, gm_client, fight, sora, gorou):
    def offered(client, fight):
        return "no-orders" in page(client, fight)

    reach_round(fight, 2)
    assert not offered(player_client, fight)
    reach_round(fight, 3)
    assert not offered(gm_client, fight)
    press(player_client, fight, "sora", "no-orders")
    assert not offered(player_client, fight)
    assert orders_of(fight, "sora").defense is None

    services.end(encounter=fight, by=None)
    again = begun(sora, gorou)
    reach_round(again, 3)
    assert not offered(player_client, again)


def test_taking_the_offer_defends_unasked_until_full_control(other_player_client, fight):
    reach_round(fight, 3)
    press(other_player_client, fight, "gorou", "always-defend")
    while fight.state.turn != "sora":
        do(fight, "gorou", "end-turn")
    do(fight, "sora", "attack:punch", roll=1)
    assert fight.state.fighters["gorou"].defenses == 1

    if waited_on(fight) == {"sora": "react"}:
        do(fight, "sora", "pass")
    press(other_player_client, fight, "gorou", "full-control")
    do(fight, "sora", "attack:punch", roll=1)
    assert waited_on(fight) == {"gorou": "answer"}


def test_the_form_of_an_earlier_release_asks_for_just_what_it_did(player_client, fight):
    once = drawer(player_client, "orders", fight, "sora").fields["once"]
    fields = {"once": once, "own_dice": "False", "ask_to_dig": "on", "ask_to_react": "on", "end_spent_turn": "on"}
    player_client.post(url("orders", fight, "sora"), fields, headers=HTMX)
    assert orders_of(fight, "sora") == engine.Orders(settled=True)


def test_a_corrected_die_drops_the_end_of_a_turn_that_now_ends_itself(gm_client, fight):
    """Countered and badly hurt, she was kept waiting for a second wind. With the right die she is not hurt."""
    orders(fight, "sora", quick=True, ask_to_react=False)
    orders(fight, "gorou", quick=True, ask_to_dig=False)
    set_value(fight, "sora", "health", 16)
    set_value(fight, "gorou", "ap", 6)
    do(fight, "sora", "attack:kick", roll=5)
    do(fight, "gorou", "counter:punch", roll=10)
    do(fight, "sora", "pass")
    do(fight, "sora", "end-turn")

    assert correct(gm_client, fight, "gorou", 1).status_code == 204
    assert (waited_on(fight), fight.state.fighters["sora"].health) == ({"gorou": "turn"}, 16)


def test_a_latecomer_keeps_the_pace(gm_client, fight, other_player):
    bring_in(gm_client, fight, approved(other_player, name="Umi"), side=2)
    assert orders_of(fight, "umi").quick


def test_a_hidden_foe_keeps_their_turn_and_stays_out_of_the_players_page(player_client, campaign, sora, gorou):
    fight = begun(sora, [gorou, services.FighterPick(npc(campaign, name="Lurker"), 2, hidden=True)])
    while fight.state.turn != "lurker":
        do(fight, fight.state.turn, "end-turn")
    direct(fight, engine.gm_actions.SetAudience(present=True))
    assert (fight.state.round, waited_on(fight)) == (1, {"lurker": "turn"})
    assert "lurker" not in page(player_client, fight).lower()


def test_practice_is_quick_but_the_first_lesson_teaches_initiative(player, sora):
    spar = sparring.start(member=player, match=sparring.PracticeMatch(sora.pk, "start:all-rounder"))
    lesson = sparring.start(member=player, match=sparring.PracticeMatch(sora.pk, guided=True))
    assert (spar.state.round, waited_on(lesson)) == (1, {sparring.HOST: "initiative"})
