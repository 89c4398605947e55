"""The drawer on each card."""

import pytest

from tests.combat.console.desk import drawer, errors, log_for, rule, submit, undo
from tests.combat.scenes import destiny, do, set_value, waited_on


def test_several_changes_are_one_step_and_one_undo(gm_client, fight, sora):
    before, version = fight.state.fighters, fight.version

    rule(gm_client, fight, "sora", health=20, ki=3, super=9, ap=5, destiny=11, put_on=["prone"], side="3")

    me = fight.state.fighters["sora"]
    assert (me.health, me.ki, me.super, me.ap, me.prone, me.side) == (20, 3, 9, 5, True, "3")
    assert (fight.version, destiny(sora)) == (version + 1, 11)
    assert "The GM sets Sora's Health from 36 to 20." in log_for(gm_client, fight)

    undo(fight)
    assert (fight.state.fighters, destiny(sora)) == (before, 5)
    assert list(sora.ledger.values_list("destiny", flat=True)) == [5, 6, -6]


def test_only_the_fighters_player_reads_of_their_destiny(gm_client, player_client, other_player_client, fight):
    rule(gm_client, fight, "sora", destiny=0)

    assert "Sora's Destiny from 5 to 0" in log_for(player_client, fight)
    assert "Destiny from" not in log_for(other_player_client, fight)


def test_a_form_sent_twice_counts_once(gm_client, fight):
    form = drawer(gm_client, "ruling", fight, "sora")

    replies = [submit(gm_client, fight, form, charge=1, reason="a backflip", put_on=["prone"]) for _ in range(2)]

    assert [reply.status_code for reply in replies] == [204, 204]
    assert log_for(gm_client, fight).count("Sora spends 1 AP on a backflip.") == 1
    assert fight.state.fighters["sora"].ap == 2


def test_a_drawer_left_open_puts_no_old_value_back(gm_client, fight):
    form = drawer(gm_client, "ruling", fight, "gorou")
    do(fight, "sora", "attack:kick", roll=5)
    do(fight, "gorou", "take")

    submit(gm_client, fight, form, ki=1)

    assert (fight.state.fighters["gorou"].health, fight.state.fighters["gorou"].ki) == (44, 1)


def test_a_named_condition_is_put_on_and_taken_off(gm_client, fight):
    rule(gm_client, fight, "gorou", modifier="prone", rounds=2, defense=-2, bars=["move"], put_on=["prone"])
    assert "Gorou: prone (−2 defence AV, cannot move), to the end of round 2." in log_for(gm_client, fight)
    assert drawer(gm_client, "ruling", fight, "gorou").values("take_off") == ["prone", ":prone"]

    rule(gm_client, fight, "gorou", take_off=[":prone"])

    assert (fight.state.fighters["gorou"].modifiers, fight.state.fighters["gorou"].prone) == ((), True)


def test_what_changes_as_a_fighter_is_hidden_or_shown_stays_secret(gm_client, player_client, fight):
    rule(gm_client, fight, "gorou", put_on=["hidden"], super=9)
    rule(gm_client, fight, "gorou", take_off=["hidden"], shown="bar", health=33)
    rule(gm_client, fight, "gorou", shown="exact", health=40)

    told = log_for(player_client, fight)
    assert "Gorou enters the fight!" in told
    assert not any(secret in told for secret in ("to 9", "to 33", "from 33"))


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"health": 37}, "health", "from 0 to 36"),
        ({"ap": "9" * 5000}, "ap", "from -99 to 99"),
        ({"destiny": -1}, "destiny", "from 0 to 9999"),
        ({"av": 2}, "modifier", "Give it a name"),
        ({"modifier": "a\0b"}, "modifier", "Null"),
        ({"reason": "a leap"}, "charge", "how many AP"),
        ({"charge": 4, "destiny": 9}, "charge", "That needs 4 AP, and Sora has 3."),
        ({"take_off": ["prone"]}, "take_off", "moved on"),
        ({"side": "nine"}, "side", "moved on"),
        ({}, "__all__", "Nothing was filled in"),
    ],
)
def test_a_mistake_is_shown_beside_its_field_and_changes_nothing(gm_client, fight, sora, fields, field, words):
    version = fight.version

    response = rule(gm_client, fight, "sora", **fields)

    assert words in errors(response)[field][0]
    assert words in response.text
    assert (fight.version, destiny(sora)) == (version, 5)


def test_health_of_nothing_ends_the_fight_and_then_nothing_can_be_set(gm_client, fight):
    form = drawer(gm_client, "ruling", fight, "sora")
    set_value(fight, "gorou", "super", 1)

    rule(gm_client, fight, "gorou", health=0, ki=2, leave="on")

    assert (fight.is_over, waited_on(fight)) == (True, {})
    assert errors(submit(gm_client, fight, form, destiny=9)) == {"__all__": ["The fight is over."]}
