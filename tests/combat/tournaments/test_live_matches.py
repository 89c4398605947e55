"""Matches fought as live encounters."""

import pytest

from campaigns.errors import Refused
from characters.models import Fighter
from characters.services.vitals import set_vitals
from combat import services
from combat.models import Encounter
from combat.roster.services import delete_npc
from combat.services.console import correcting
from combat.tournaments.services import opening, results
from combat.tournaments.services.results import TypedResult
from tests.cast import at_once
from tests.combat.scenes import begun, do, in_order, knock_out, set_value
from tests.combat.tournaments.organiser import announced, board, match, opened, set_options, typed, won


def health(fight):
    return {key: fighter.health for key, fighter in fight.state.fighters.items()}


def test_a_knock_out_moves_the_bracket_and_undoing_it_moves_it_back(cup):
    fight = in_order(opened(cup), "sora", "gorou")
    assert (fight.name, match(cup, "1-1").status) == ("Harbour Cup: Semi-final 1", "live")
    knock_out(fight)
    assert match(cup, "2-1").sides == (1, None)
    services.undo(encounter=fight, by=None)
    assert (match(cup, "1-1").status, match(cup, "2-1").sides) == ("live", (None, None))


def test_the_title_follows_the_final(sora, gorou):
    final = announced(sora, gorou)
    fight = opened(final)
    won(fight, by="gorou")
    assert (board(final).status, final.champion, final.won_in_session) == ("Finished", "Gorou", 1)
    services.undo(encounter=fight, by=None)
    assert (board(final).status, final.champion, final.won_in_session) == ("Under way", "", None)


def test_an_undo_never_strikes_out_a_later_match(cup):
    fight = opened(cup)
    won(fight, by="sora")
    typed(cup, "1-2", 2)
    typed(cup, "2-1", 1)
    with pytest.raises(Refused, match=r"moved on since this fight \(Sora beat Ash\)"):
        services.undo(encounter=fight, by=None)
    fight.refresh_from_db()
    assert (fight.is_over, board(cup).champion) == (True, "Sora")


def test_a_fight_that_is_called_off_counts_for_nothing(cup):
    first = opened(cup)
    services.end(encounter=first, by=None)
    assert (match(cup, "1-1").status, match(cup, "1-1").counted) == ("ready", ())
    assert opened(cup) != first


@pytest.mark.parametrize(("format", "status"), [("elimination", "ready"), ("round-robin", "drawn")])
def test_a_double_knock_out_is_a_draw(sora, gorou, format, status):
    tournament = announced(sora, gorou, format=format)
    fight = in_order(opened(tournament), "sora", "gorou")
    set_value(fight, "sora", "health", 1)
    set_value(fight, "gorou", "health", 1)
    do(fight, "sora", "attack:kick", roll=5, on="gorou")
    do(fight, "gorou", "counter:punch", roll=5)
    while not fight.state.over:
        do(fight, fight.state.exchange.asking, "pass")
    assert health(fight) == {"sora": 0, "gorou": 0}
    assert (match(tournament, "1-1").status, len(match(tournament, "1-1").counted)) == (status, 1)


def test_a_corrected_die_that_takes_the_knock_out_back_reopens_the_match(cup):
    fight = in_order(opened(cup), "sora", "gorou")
    set_value(fight, "gorou", "health", 3)
    do(fight, "sora", "attack:kick", roll=9, on="gorou")
    do(fight, "gorou", "defend:block", roll=2)
    while not fight.state.over:
        do(fight, fight.state.exchange.asking, "pass")
    assert match(cup, "1-1").winner == 1
    correcting.correct_die(encounter=fight, die=correcting.typed_dice(fight)[0].id, face=1, by=None)
    assert match(cup, "1-1").status == "live"


def test_best_of_three_starts_each_fight_fresh(sora, gorou):
    set_vitals(fighter=sora, health=5, ki=5)
    tournament = announced(sora, gorou, best_of=3)
    for number, winner in enumerate(("sora", "gorou", "sora"), 1):
        assert not board(tournament).champion
        fight = opened(tournament)
        assert (fight.name, health(fight)) == (f"Harbour Cup: Final, fight {number}", {"sora": 36, "gorou": 51})
        won(fight, by=winner, sora=3, gorou=4)
    assert board(tournament).champion == "Sora"


def test_between_fights_reserve_health_refills_what_it_can(campaign, sora, thugs):
    set_options(campaign, reserve_health=1)
    tournament = announced(sora, thugs[0], best_of=3)
    won(opened(tournament), by="sora", sora=6, ash_1=0)
    second = opened(tournament)
    assert health(second) == {"sora": 36, "ash-1": 30}
    assert Fighter.objects.get(pk=sora.pk).reserve == 6
    won(second, by="ash-1", ash_1=11, sora=0)
    assert health(opened(tournament)) == {"sora": 6, "ash-1": 11}


def test_in_a_gauntlet_they_come_as_they_are(sora, gorou):
    set_vitals(fighter=sora, health=5, ki=5)
    assert health(opened(announced(sora, gorou, fresh=False))) == {"sora": 5, "gorou": 51}


def test_in_a_relay_the_winner_stays_on_with_the_health_they_have(campaign, sora, gorou, thugs):
    relay = announced(sora, gorou, *thugs, format="relay", teams=[1, 1, 2, 2, 2])
    won(opened(relay), by="sora", sora=20)
    services.restore_after_fights(campaign=campaign)
    second = opened(relay, "2-1")
    assert health(second) == {"sora": 20, "brick-1": 30}
    won(second, by="brick-1", brick_1=7)
    third = opened(relay, "3-1")
    assert health(third) == {"gorou": 51, "brick-1": 7}
    services.end(encounter=third, by=None)
    typed(relay, "3-1", 2, health=33)
    assert [card.note for card in board(relay).cards.values()] == ["20 Health left", "", "33 Health left", ""]
    last = opened(relay, "4-1")
    assert health(last) == {"gorou": 33, "cinder-1": 30}
    won(last, by="gorou")
    assert board(relay).champion == "Sora and Gorou"


def test_a_fighter_who_is_busy_or_gone_is_not_touched(cup, sora, gorou, thugs):
    set_vitals(fighter=sora, health=5, ki=5)
    begun(sora, gorou)
    with pytest.raises(Refused, match="in another fight"):
        opened(cup)
    assert (Fighter.objects.get(pk=sora.pk).health, Encounter.objects.count()) == (5, 1)
    delete_npc(entry=thugs[0])
    with pytest.raises(Refused, match="Ash is no longer in play"):
        opened(cup, "1-2")


def test_a_live_match_takes_no_typed_result_or_withdrawal(cup):
    opened(cup)
    with pytest.raises(Refused, match="moved on"):
        typed(cup, "1-1", 1)
    with pytest.raises(Refused, match="under way"):
        results.correct_result(tournament=cup, fight=cup.fights.get().pk, result=TypedResult(1), by=None)
    with pytest.raises(Refused, match="middle of a match"):
        results.set_withdrawn(tournament=cup, seed=1, withdrawn=True, by=None)


def test_a_late_tap_does_not_open_the_next_fight(sora, gorou):
    tournament = announced(sora, gorou, best_of=3)
    seen = match(tournament, "1-1").stamp
    won(opened(tournament), by="sora")
    with pytest.raises(Refused, match="moved on"):
        opening.open_match(tournament=tournament, match="1-1", stamp=seen, by=None)


@pytest.mark.django_db(transaction=True)
def test_two_taps_open_one_fight_and_two_endings_at_once_both_count(cup):
    first, again = at_once(lambda _: opened(cup), range(2))
    assert first == again == Encounter.objects.get()
    endings = [(first, "gorou"), (opened(cup, "1-2"), "brick-1")]
    assert at_once(lambda ending: won(*ending), endings) == [None, None]
    assert match(cup, "2-1").sides == (4, 3)
