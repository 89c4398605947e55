"""A mistyped die. Sora's Kick is AV 11 for 7, and Gorou's Block is AV 13."""

from uuid import uuid4

import pytest

from campaigns.rulebook import Options
from characters.services import ledger
from tests.combat.console.desk import correct, drawer, errors, log_for, replayed, submit, table, undo
from tests.combat.scenes import begun, destiny, do, in_order, orders, set_value, waited_on


@pytest.fixture
def quiet(fight):
    """Nobody is asked about digging deep."""
    for key in ("sora", "gorou"):
        orders(fight, key, ask_to_dig=False, end_spent_turn=False)
    return fight


def health(fight):
    return fight.state.fighters["gorou"].health


def test_a_hit_becomes_a_block_and_one_undo_brings_it_back(gm_client, player_client, other_player_client, quiet):
    do(quiet, "sora", "attack:kick", roll=9)
    do(quiet, "gorou", "defend:block", roll=3)
    wrong = table(quiet.state)
    form = drawer(gm_client, "correct_die", quiet)

    replies = [submit(gm_client, quiet, form, die=form.values("die")[0], face=2) for _ in range(2)]

    assert [reply.status_code for reply in replies] == [204, 204]
    assert (wrong[0]["gorou"]["health"], health(quiet)) == (45, 51)
    assert log_for(player_client, quiet).count("The GM corrects Sora's die from 9 to 2") == 1
    after = log_for(other_player_client, quiet).split("The GM corrects Sora's die")[1]
    assert all(words in after for words in ("typed 2", "typed 3", "Gorou blocks Kick"))
    undo(quiet)
    assert table(quiet.state) == wrong


def test_the_apps_dice_fall_the_same_and_a_correction_can_be_corrected(gm_client, quiet):
    do(quiet, "sora", "attack:kick", roll=4)
    do(quiet, "gorou", "defend:block")
    do(quiet, "sora", "end-turn")
    first, block = quiet.state.fighters, quiet.steps.get(number=quiet.head - 1).events[0].data["roll"]

    correct(gm_client, quiet, "sora", 10)
    assert block in [event.data.get("roll") for event in quiet.steps.last().events]
    assert table(replayed(gm_client, quiet)) == table(quiet.state)
    correct(gm_client, quiet, "sora", 4)

    assert (quiet.state.fighters, waited_on(quiet)) == (first, {"gorou": "turn"})


def test_destiny_dug_for_nothing_comes_back_beside_an_award(gm, gm_client, fight, gorou):
    orders(fight, "sora", ask_to_dig=False)
    do(fight, "sora", "attack:kick", roll=9)
    do(fight, "gorou", "defend:block", roll=3)
    do(fight, "gorou", "dig", amount=2)
    ledger.adjust(fighter=gorou, destiny=10, reason="Bravery", by=gm.user, key=uuid4())
    set_value(fight, "gorou", "ki", 1)

    correct(gm_client, fight, "gorou", 8)

    assert (destiny(gorou), fight.state.fighters["gorou"].destiny, fight.state.fighters["gorou"].ki) == (15, 15, 1)
    assert table(replayed(gm_client, fight)) == table(fight.state)
    undo(fight)
    assert destiny(gorou) == 13
    undo(fight), undo(fight)
    assert destiny(gorou) == 15


def test_a_chance_that_the_right_die_opens_is_not_skipped(gm_client, fight):
    orders(fight, "sora", ask_to_dig=False, end_spent_turn=False)
    do(fight, "sora", "attack:kick", roll=1)
    do(fight, "gorou", "defend:block", roll=3)
    do(fight, "sora", "end-turn")
    version = fight.version

    (said,) = errors(correct(gm_client, fight, "sora", 7))["face"]

    assert "waiting for Gorou to react" in said
    assert "Gorou's turn" in said
    assert fight.version == version
    undo(fight)
    correct(gm_client, fight, "sora", 7)
    assert waited_on(fight) == {"gorou": "react"}


def test_a_knock_out_is_taken_back_or_dealt(gm_client, quiet, gorou):
    set_value(quiet, "gorou", "health", 2)
    do(quiet, "sora", "attack:kick", roll=9)
    do(quiet, "gorou", "defend:block", roll=3)
    assert quiet.is_over

    correct(gm_client, quiet, "gorou", 10)
    gorou.refresh_from_db()
    assert (quiet.is_live, health(quiet), gorou.health) == (True, 2, 51)

    do(quiet, "sora", "end-turn")
    correct(gm_client, quiet, "gorou", 1)
    gorou.refresh_from_db()
    assert (quiet.is_over, gorou.health) == (True, 0)


def test_a_die_kept_from_an_attack_that_was_taken_back_can_be_corrected(gm_client, quiet):
    do(quiet, "sora", "attack:kick", roll=1)
    do(quiet, "sora", "take-back")
    do(quiet, "sora", "attack:punch")

    correct(gm_client, quiet, "sora", 7)

    assert quiet.state.exchange.attack.roll.total == 17


def test_only_the_last_exchange_is_offered_and_only_real_faces(gm_client, quiet):
    set_value(quiet, "sora", "ap", 6)
    do(quiet, "sora", "attack:kick", roll=9)
    stale = drawer(gm_client, "correct_die", quiet)
    assert errors(correct(gm_client, quiet, "sora", 9)) == {"face": ["It shows 9 already."]}
    assert errors(correct(gm_client, quiet, "sora", 11)) == {"face": ["Type a whole number from 1 to 10."]}
    do(quiet, "gorou", "take")
    do(quiet, "sora", "attack:punch")

    assert drawer(gm_client, "correct_die", quiet).values("die") == []
    assert "no longer in the last exchange" in errors(submit(gm_client, quiet, stale, face=2))["die"][0]


def test_an_initiative_die_is_a_d6(gm_client, sora, gorou):
    fight = begun(sora, gorou)
    do(fight, "sora", "initiative", roll=1)
    do(fight, "gorou", "initiative", roll=6)
    assert "a d6 shows 1 to 6" in errors(correct(gm_client, fight, "sora", 7))["face"][0]

    correct(gm_client, fight, "sora", 6)

    assert fight.state.order == ("sora", "gorou")


def test_a_hidden_total_stays_hidden(campaign, gm_client, other_player_client, sora, gorou):
    campaign.options = Options(hidden_totals=True)
    campaign.save()
    fight = in_order(begun(sora, gorou), "sora", "gorou")
    do(fight, "sora", "attack:kick", roll=1)

    correct(gm_client, fight, "sora", 8)

    after = log_for(other_player_client, fight).split("The GM corrects Sora's die")[1]
    assert "8" not in after
