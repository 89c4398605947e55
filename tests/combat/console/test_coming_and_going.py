"""Joining and leaving a fight that has begun."""

import pytest

from campaigns.errors import Refused
from characters.services import vitals
from combat import services
from combat.services import FighterPick, console
from combat.services.npc_seats import NpcPick
from tests.cast import at_once
from tests.characters.factories import approved, npc
from tests.combat.console.desk import bring_in, drawer, errors, log_for, replayed, rule, submit, table, undo
from tests.combat.pages import pad_of
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun, destiny, do, in_order, set_value, waited_on
from thrash_site.hub.sessions.services.wrap_up import Award, end_session


@pytest.fixture
def mika(player):
    return approved(player, name="Mika")


@pytest.fixture
def trio(sora, mika, gorou):
    return in_order(begun([sora, mika], gorou), "sora", "mika", "gorou")


def health(fighter):
    fighter.refresh_from_db()
    return fighter.health


def is_seated(fighter):
    return fighter.seats.filter(is_live=True).exists()


def next_round(fight):
    while fight.state.turn:
        do(fight, fight.state.turn, "end-turn")
    services.roll_initiative_for_all(encounter=fight, by=None, after_round=fight.state.round)
    fight.refresh_from_db()


def test_a_players_fighter_joins_as_they_are_and_takes_their_wounds_home(gm_client, player_client, fight, mika):
    vitals.set_vitals(fighter=mika, health=30, ki=24)
    form = drawer(gm_client, "bring_in", fight)

    assert [submit(gm_client, fight, form, who=mika.pk, side=1).status_code for _ in range(2)] == [204, 204]

    me = fight.state.fighters["mika"]
    assert (me.health, me.side, me.destiny, fight.billing) == (30, "1", 5, "Sora and Mika vs Gorou")
    assert pad_of(player_client, fight, "mika")
    set_value(fight, "mika", "health", 12)
    services.end(encounter=fight, by=None)
    assert (health(mika), is_seated(mika)) == (12, False)


def test_undoing_a_join_frees_the_seat(gm_client, fight, mika):
    bring_in(gm_client, fight, mika)
    assert is_seated(mika)

    undo(fight)

    assert (mika.seats.count(), list(fight.state.fighters)) == (0, ["sora", "gorou"])
    vitals.set_vitals(fighter=mika, health=7, ki=24)
    bring_in(gm_client, fight, mika, side=3)
    assert (fight.state.fighters["mika"].health, fight.state.fighters["mika"].side) == (7, "3")


def test_copies_join_together_number_on_and_go_with_one_undo(gm_client, campaign, fight):
    thug = on_roster(campaign, name="Thug")
    bring_in(gm_client, fight, thug, count=2)
    bring_in(gm_client, fight, thug, count=3)
    assert [each.name for each in fight.state.fighters.values()][2:] == [f"Thug {n}" for n in range(1, 6)]

    undo(fight)

    assert list(fight.seats.values_list("key", flat=True)) == ["sora", "gorou", "thug-1", "thug-2"]


def test_who_cannot_come_in_is_said_beside_the_field(gm_client, campaign, fight, sora, mika):
    assert errors(bring_in(gm_client, fight, sora)) == {"who": ["They cannot come in now."]}
    assert errors(bring_in(gm_client, fight, mika, count=2)) == {"count": ["There is only one Mika."]}
    vitals.set_vitals(fighter=mika, health=0, ki=0)
    assert "no Health left" in errors(bring_in(gm_client, fight, mika))["__all__"][0]
    thug = on_roster(campaign)
    for _ in range(2):
        bring_in(gm_client, fight, thug, count=20)
    assert errors(bring_in(gm_client, fight, thug, count=20)) == {"count": ["A fight holds at most 60 fighters."]}
    assert fight.seats.count() == 42


def test_two_fights_want_one_fighter_at_the_same_instant(transactional_db, campaign, fight, mika):
    other = begun(npc(campaign, name="Ace"), npc(campaign, name="Bolt"))

    outcomes = at_once(
        lambda each: console.bring_in(encounter=each, pick=FighterPick(mika, 1), by=None), [fight, other]
    )

    assert [str(each) for each in outcomes if isinstance(each, Exception)] == [
        "Mika is in another fight. End that one first."
    ]
    assert mika.seats.count() == 1


def test_who_leaves_takes_their_wounds_at_once_and_is_free(gm_client, campaign, trio, mika):
    rule(gm_client, trio, "mika", health=10, leave="on")
    assert (health(mika), is_seated(mika), trio.is_live) == (10, False, True)

    vitals.set_vitals(fighter=mika, health=25, ki=24)
    elsewhere = begun(mika, npc(campaign))
    with pytest.raises(Refused, match="Mika is in another fight"):
        undo(trio)
    services.end(encounter=trio, by=None)
    undo(trio)
    services.end(encounter=elsewhere, by=None)
    services.end(encounter=trio, by=None)

    assert health(mika) == 25


def test_undoing_a_leave_puts_everything_back(gm_client, trio, mika):
    set_value(trio, "mika", "health", 10)
    before = table(trio.state)
    rule(gm_client, trio, "mika", leave="on")

    undo(trio)

    assert (table(trio.state), health(mika), is_seated(mika)) == (before, 36, True)


def test_who_has_left_comes_back_as_their_sheet_has_them(gm_client, trio, mika):
    rule(gm_client, trio, "mika", health=10, leave="on")
    vitals.set_vitals(fighter=mika, health=25, ki=20)

    bring_in(gm_client, trio, mika, side=2)

    me = trio.state.fighters["mika"]
    assert (me.status, me.health, me.ki, me.side, is_seated(mika)) == ("in", 25, 20, "2", True)
    undo(trio)
    assert (health(mika), is_seated(mika)) == (25, False)


def test_five_thugs_a_latecomer_and_a_leaver(gm_client, campaign, sora, gorou, mika):
    plan = services.prepare(
        campaign=campaign,
        picks=[FighterPick(sora, 1), FighterPick(gorou, 1)],
        npcs=[NpcPick(on_roster(campaign, name="Thug"), 2, 5)],
    )
    fight = services.begin(encounter=plan, by=None, seed="five thugs")
    next_round(fight)
    thugs = [f"thug-{n}" for n in range(1, 6)]
    assert sorted(fight.state.order) == ["gorou", "sora", *thugs]
    rule(gm_client, fight, "thug-2", health=11, modifier="Dazed", rounds=3)
    assert [fight.state.fighters[key].health for key in thugs] == [30, 11, 30, 30, 30]
    next_round(fight), next_round(fight)

    order = fight.state.order
    bring_in(gm_client, fight, mika, side=1)
    rule(gm_client, fight, "mika", modifier="Fresh", rounds=2)
    assert (fight.state.round, fight.state.order) == (3, order)
    turns = []
    while key := fight.state.turn:
        turns.append(key)
        assert fight.state.fighters["thug-2"].modifiers
        rule(gm_client, fight, key, leave="on") if key == "gorou" else do(fight, key, "end-turn")
    assert turns == list(order)

    next_round(fight)
    assert (fight.state.round, sorted(fight.state.order)) == (4, ["mika", "sora", *thugs])
    assert [len(fight.state.fighters[key].modifiers) for key in ("thug-2", "mika")] == [0, 1]
    next_round(fight)
    assert fight.state.fighters["mika"].modifiers == ()
    assert log_for(gm_client, fight).count("wears off") == 2


def test_a_fight_goes_on_after_the_session_ends(gm, gm_client, campaign, fight, sora):
    do(fight, "sora", "attack:kick", roll=5, dig=5)
    end_session(campaign=campaign, number=1, awards={sora.pk: Award(3, "A good evening")}, notes="", by=gm.user)
    assert (waited_on(fight), fight.session, destiny(sora)) == ({"gorou": "answer"}, 1, 3)

    do(fight, "gorou", "take")
    set_value(fight, "sora", "ap", 3)
    do(fight, "sora", "attack:punch", roll=5, dig=3)

    assert list(sora.ledger.values_list("session", "destiny"))[1:] == [(1, -5), (1, 3), (2, -3)]
    assert table(replayed(gm_client, fight)) == table(fight.state)
    for _ in range(4):
        undo(fight)
    assert (waited_on(fight), destiny(sora)) == ({"sora": "turn"}, 8)
