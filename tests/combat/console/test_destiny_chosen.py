"""Nobody pays more Destiny than they chose. Sora's Kick is AV 11 for 7, Gorou's Block is AV 13, and each has 5."""

import pytest

from combat import engine
from combat.services.audit import faults_of
from tests.characters.factories import npc
from tests.combat.console.desk import correct, errors, replayed, table, undo
from tests.combat.pages import pad_of, send, toast_of
from tests.combat.scenes import begun, destiny, do, in_order, orders, set_value, waited_on


@pytest.fixture
def behind(fight):
    """Gorou's Block of 18 is 2 short, which 1 Destiny makes up."""
    orders(fight, "sora", ask_to_dig=False, end_spent_turn=False)
    do(fight, "sora", "attack:kick", roll=9)
    do(fight, "gorou", "defend:block", roll=5)
    return fight


def price_of_digging(fight):
    return next(choice.cost.destiny for choice in engine.choices(fight.state, "gorou") if choice.id == "dig")


@pytest.mark.parametrize("amount", [None, 1])
def test_a_player_whose_digging_is_too_little_for_the_right_die_is_asked_again(gm_client, behind, gorou, amount):
    do(behind, "gorou", "dig", amount=amount)
    assert destiny(gorou) == 4

    correct(gm_client, behind, "gorou", 1)

    assert (destiny(gorou), waited_on(behind), price_of_digging(behind)) == (5, {"gorou": "react"}, 3)
    assert table(replayed(gm_client, behind)) == table(behind.state)
    assert list(faults_of(behind)) == []
    undo(behind)
    assert destiny(gorou) == 4


def test_so_is_one_who_tapped_once_when_the_attackers_die_goes_up(gm_client, other_player_client, behind, gorou):
    send(other_player_client, pad_of(other_player_client, behind, "gorou"), choice="dig")

    correct(gm_client, behind, "sora", 10)

    assert (destiny(gorou), waited_on(behind), price_of_digging(behind)) == (5, {"gorou": "react"}, 2)


def test_what_was_said_after_the_digging_does_not_answer_for_them(gm_client, fight, sora, gorou):
    do(fight, "sora", "attack:kick", roll=9)
    do(fight, "gorou", "defend:block", roll=5)
    for key, choice in (("gorou", "dig"), ("sora", "dig"), ("gorou", "pass")):
        do(fight, key, choice)

    correct(gm_client, fight, "gorou", 1)

    assert (destiny(sora), destiny(gorou), waited_on(fight)) == (5, 5, {"gorou": "react"})


@pytest.mark.parametrize(("amount", "left"), [(None, 4), (3, 2)])
def test_digging_that_is_still_enough_stands(gm_client, behind, gorou, amount, left):
    correct(gm_client, behind, "gorou", 1)
    do(behind, "gorou", "dig", amount=amount)

    correct(gm_client, behind, "gorou", 5)

    assert (destiny(gorou), waited_on(behind)) == (left, {"sora": "turn"})


def test_a_duel_that_the_right_die_makes_dearer_is_not_paid_for(gm_client, fight, sora):
    for key in ("sora", "gorou"):
        orders(fight, key, ask_to_dig=False, end_spent_turn=False)
    set_value(fight, "gorou", "health", 47)
    set_value(fight, "sora", "health", 32)
    do(fight, "sora", "attack:kick", roll=9)
    do(fight, "gorou", "defend:block", roll=3)
    do(fight, "sora", "duel")
    assert destiny(sora) == 1

    (said,) = errors(correct(gm_client, fight, "sora", 1))["face"]

    assert "It would cost Sora more Destiny than they chose" in said
    assert destiny(sora) == 1


def test_one_tap_pays_no_more_than_its_button_says(player_client, campaign, sora):
    fight = in_order(begun(sora, [npc(campaign, name="Weak"), npc(campaign)]), "sora", "weak", "gorou")
    for key, health in (("sora", 32), ("weak", 32), ("gorou", 47)):
        set_value(fight, key, "health", health)
    pad = pad_of(player_client, fight, "sora")

    refused = send(player_client, pad, choice="duel", aim="gorou")

    assert toast_of(refused).startswith("Duel would cost 5 Destiny, not 4, so nothing was spent.")
    assert destiny(sora) == 5
    replies = [send(player_client, pad, choice="duel", aim="weak") for _ in range(2)]
    assert ([reply.status_code for reply in replies], destiny(sora)) == ([204, 204], 1)
