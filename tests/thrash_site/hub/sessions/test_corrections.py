from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.errors import Refused
from campaigns.services import cancel_plan, start_session
from characters.services import advances
from tests.characters.factories import GOROU, approved
from tests.characters.pages import purse, told
from tests.characters.story.scenes import set_options, skip_to_session
from tests.tabs import Tab
from thrash_site.hub.sessions.services.wrap_up import reopen

from .evenings import moves, play


def spend_six(fighter):
    advances.buy_advance(fighter=fighter, by=fighter.owner, key=uuid4())


def test_a_correction_reverses_only_what_changed_and_counts_once(campaign, gm, gm_client, player, other_player):
    sora, gorou, forgotten = approved(player), approved(other_player, GOROU), approved(player, name="Mika")
    session = play(gm, {sora: 4, gorou: 4}, recap="A quiet night.")
    play(gm)
    tab = Tab(gm_client, "hub:correct_session", campaign, 1)

    for _ in range(2):
        tab.save({sora: {"destiny": 7}, forgotten: {"destiny": 3}}, recap="A loud night.")

    session.refresh_from_db()
    assert moves(sora) == [("award", 4), ("reversal", -4), ("award", 7)]
    assert (moves(gorou), moves(forgotten)) == ([("award", 4)], [("award", 3)])
    assert (sora.ledger.last().session, session.recap) == (1, "A loud night.")


def test_an_old_tab_does_not_undo_a_newer_correction(campaign, gm, gm_client, player):
    sora = approved(player)
    session = play(gm, {sora: 4}, recap="One line.\r\nAnother.")
    old_tab = Tab(gm_client, "hub:correct_session", campaign, 1)
    Tab(gm_client, "hub:correct_session", campaign, 1).save({sora: {"destiny": 6}}, recap="Newer")

    old_tab.save(title="The Docks")

    session.refresh_from_db()
    assert (session.title, session.recap, purse(sora)) == ("The Docks", "Newer", (11, 0))


def test_a_spent_award_can_be_raised_but_not_taken_back(campaign, gm, gm_client, player):
    sora = approved(player)
    play(gm, {sora: 4})
    spend_six(sora)

    tab = Tab(gm_client, "hub:correct_session", campaign, 1)
    tab.save({sora: {"destiny": ""}}, recap="Kept as typed")
    assert "First refund no. 3 (Bought 1 Advance)" in tab.text
    assert (tab.fields["recap"], campaign.game_sessions.get().recap) == ("Kept as typed", "")

    tab.save({sora: {"destiny": 5}})
    assert purse(sora) == (4, 1)


def test_the_old_award_does_not_count_against_the_cap(campaign, gm, gm_client, player):
    set_options(campaign, destiny_cap=10)
    sora = approved(player)
    play(gm, {sora: 4})

    Tab(gm_client, "hub:correct_session", campaign, 1).save({sora: {"destiny": 5}})

    assert purse(sora) == (10, 0)


def test_reopening_takes_back_the_awards_and_the_level_until_it_ends_again(campaign, gm, gm_client, player):
    sora = approved(player)
    skip_to_session(campaign, 4)
    play(gm, {sora: 4}, recap="So far so good.")

    for _ in range(2):
        gm_client.post(reverse("hub:reopen_session", args=[campaign.pk, 4]))

    campaign.refresh_from_db()
    assert (campaign.next_session, campaign.power_level, campaign.upcoming.is_under_way) == (4, 1, True)
    assert not sora.snapshots.filter(after_session=4).exists()
    with pytest.raises(Refused, match="would lose its recap"):
        cancel_plan(campaign=campaign, number=4)

    Tab(gm_client, "hub:wrap_up", campaign).save(destiny=6)
    assert moves(sora) == [("award", 4), ("reversal", -4), ("award", 6)]
    assert campaign.game_sessions.values_list("recap", "level_reached").get() == ("So far so good.", 2)


def test_a_session_whose_award_is_spent_stays_finished(campaign, gm, gm_client, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)
    play(gm, {sora: 4, gorou: 4})
    spend_six(sora)

    response = gm_client.post(reverse("hub:reopen_session", args=[campaign.pk, 1]))

    campaign.refresh_from_db()
    assert "Sora has already spent that" in told(response)
    assert (campaign.sessions_played, purse(gorou)) == (1, (9, 0))


def test_only_the_last_session_reopens_and_not_while_another_is_on(campaign, gm):
    play(gm)
    play(gm)
    start_session(campaign=campaign, number=3)

    for number, reason in ((1, "Only the last session"), (2, "Session 3 is under way")):
        with pytest.raises(Refused, match=reason):
            reopen(campaign=campaign, number=number, by=gm.user)


def test_a_recap_that_another_gm_has_changed_is_shown_before_it_is_replaced(campaign, gm, gm_client, player):
    sora = approved(player)
    play(gm, {sora: 4}, recap="One line.\r\nAnother.")
    first, second = (Tab(gm_client, "hub:correct_session", campaign, 1) for _ in range(2))
    first.save(recap="The ferry sank.", **{"initial-recap": "One line.\r\nAnother."})  # as a browser sends it

    second.save({sora: {"destiny": 6}}, recap="The dojo burned.")
    assert "the recap has changed since you opened this page" in second.text
    assert "<p>The ferry sank.</p>" in second.text
    assert (campaign.game_sessions.get().recap, purse(sora)) == ("The ferry sank.", (9, 0))

    second.save()
    assert (campaign.game_sessions.get().recap, purse(sora)) == ("The dojo burned.", (11, 0))


def test_the_form_does_not_open_for_a_session_that_was_reopened(campaign, gm, gm_client):
    play(gm)
    reopen(campaign=campaign, number=1, by=gm.user)

    assert "Session 1 has not ended" in told(gm_client.get(reverse("hub:correct_session", args=[campaign.pk, 1])))
