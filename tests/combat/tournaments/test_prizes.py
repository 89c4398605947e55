"""A game of pure combat, where matches pay Advances."""

import pytest

from campaigns.errors import Refused
from characters.services import ledger
from combat import services
from combat.services.locked_tournament import HasConsequences
from combat.tournaments.services import results
from combat.tournaments.services.results import TypedResult
from tests.combat.scenes import do, in_order, knock_out, set_value
from tests.combat.tournaments.organiser import match, opened, set_options, typed


@pytest.fixture(autouse=True)
def _pure_combat(campaign):
    set_options(campaign, pure_combat=True)


def advances(*fighters):
    return [ledger.balance(fighter).advances for fighter in fighters]


def test_a_win_without_a_scratch_pays_three_and_an_undo_takes_them_back(cup, sora, gorou):
    fight = in_order(opened(cup), "sora", "gorou")
    set_value(fight, "sora", "health", 2)
    services.undo(encounter=fight, by=None)
    knock_out(fight)
    assert advances(sora, gorou) == [3, 0]
    entry = sora.ledger.last()
    assert (entry.source, entry.reason) == (
        "match",
        "A win without a scratch, against Gorou (Harbour Cup: Semi-final 1)",
    )
    services.undo(encounter=fight, by=None)
    assert (advances(sora), sora.ledger.last().reverses) == ([0], entry)


@pytest.mark.parametrize(("lowest", "earned"), [(19, [2, 0]), (18, [2, 1])])
def test_taking_half_the_winners_health_pays_the_loser_even_if_it_healed(cup, sora, gorou, lowest, earned):
    fight = in_order(opened(cup), "sora", "gorou")
    set_value(fight, "sora", "health", lowest)
    set_value(fight, "sora", "health", 36)
    knock_out(fight)
    assert advances(sora, gorou) == earned


@pytest.mark.parametrize(("health", "earned"), [(1, 4), (51, 3)])
def test_a_super_pays_one_more_only_if_it_is_the_last_blow(cup, sora, health, earned):
    fight = in_order(opened(cup), "sora", "gorou")
    set_value(fight, "sora", "super", 10)
    set_value(fight, "sora", "ap", 6)
    set_value(fight, "gorou", "health", health)
    move = next(key for key, move in fight.state.sheet("sora").moves.items() if move.tier == "super")
    do(fight, "sora", f"attack:{move}", roll=1, on="gorou")
    do(fight, "gorou", "take")
    if not fight.state.over:
        set_value(fight, "gorou", "health", 0)
    assert advances(sora) == [earned]


def test_a_correction_says_who_pays_back_and_then_does_it(cup, sora, gorou):
    semi = typed(cup, "1-1", 1, halved=True)
    typed(cup, "1-2", 2)
    typed(cup, "2-1", 1, by_super=True)
    assert advances(sora, gorou) == [5, 1]
    correction = {"tournament": cup, "fight": semi, "result": TypedResult(4), "by": None}
    with pytest.raises(HasConsequences) as warning:
        results.correct_result(**correction)
    assert warning.value.lines[-4:] == [
        "Semi-final 1: Sora gives back 2 Advances.",
        "Semi-final 1: Gorou gives back 1 Advance.",
        "Final: Sora gives back 3 Advances.",
        "Semi-final 1: Gorou gets 2 Advances.",
    ]
    assert advances(sora, gorou) == [5, 1]
    results.correct_result(**correction, accept=warning.value.token)
    assert advances(sora, gorou) == [0, 2]


def test_advances_that_are_spent_must_be_refunded_first(cup, sora):
    semi = typed(cup, "1-1", 1)
    ledger.record(fighter=sora, source=ledger.Source.PURCHASE, reason="Kick 7", by=None, advances=-1)
    with pytest.raises(Refused, match=r"First refund no. \d \(Kick 7\)"):
        results.correct_result(tournament=cup, fight=semi, result=None, by=None)
    assert match(cup, "1-1").winner == 1


def test_other_games_walkovers_and_the_past_pay_nothing(campaign, cup, sora):
    set_options(campaign, pure_combat=False)
    typed(cup, "1-1", 1)
    set_options(campaign, pure_combat=True)
    typed(cup, "1-2", 2)
    results.set_withdrawn(tournament=cup, seed=2, withdrawn=True, by=None)
    assert (match(cup, "2-1").winner, advances(sora)) == (1, [0])


def test_character_points_are_paid_at_the_same_worth(campaign, cup, sora):
    set_options(campaign, character_points=True)
    typed(cup, "1-1", 1)
    assert advances(sora) == [4]
