from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns import services
from campaigns.errors import Refused
from campaigns.models import GameSession
from tests.characters.factories import GOROU, approved
from tests.characters.story.scenes import complicate, skip_to_session
from tests.support.queries import queries_of
from tests.tabs import Tab

from .evenings import play


def page(route, campaign, *more):
    return reverse(f"hub:{route}", args=[campaign.pk, *more])


def plan(campaign, number, **more):
    return services.plan_session(campaign=campaign, number=number, date=date(2031, 3, number), **more)


def test_a_plan_is_on_everyones_home_page_until_it_is_called_off(campaign, gm_client, player_client):
    Tab(gm_client, "hub:plan_session", campaign, 1).save(date="2031-03-07", title="The Docks", details="7 pm")

    home = player_client.get(campaign.get_absolute_url()).text
    assert "Session 1: The Docks" in home
    assert "Friday 7 March 2031</time> · 7 pm" in home

    gm_client.post(page("cancel_session", campaign, 1))
    assert "No date yet" in player_client.get(campaign.get_absolute_url()).text


def test_starting_twice_keeps_the_attendance_and_the_number(campaign, gm, gm_client, player, other_player, spectator):
    gm_client.post(page("start_session", campaign, 1))
    assert set(campaign.upcoming.attendees.all()) == {gm.user, player.user, other_player.user}

    gm_client.post(page("attendance", campaign, 1), {"present": [gm.user_id, player.user_id]})
    gm_client.post(page("start_session", campaign, 1))

    assert campaign.upcoming.is_under_way
    assert (campaign.next_session, set(campaign.upcoming.attendees.all())) == (1, {gm.user, player.user})


@pytest.mark.parametrize(
    ("service", "number", "more", "reason"),
    [
        (services.start_session, 3, {}, "next session to start is 2"),
        (services.plan_session, 1, {"date": None}, "already ended"),
        (services.plan_session, 10**12, {"date": None}, "52 sessions ahead"),
        (services.cancel_plan, 1, {}, "already ended"),
        (services.set_attendance, 2, {"present": []}, "has not started"),
        (services.reopen_session, 2, {}, "has not ended"),
    ],
)
def test_sessions_go_in_order(campaign, gm, service, number, more, reason):
    play(gm)

    with pytest.raises(Refused, match=reason):
        service(campaign=campaign, number=number, **more)


def test_plans_move_along_when_the_count_is_changed(campaign):
    plan(campaign, 1, title="First")
    plan(campaign, 2, title="Second")

    for count, numbers in ((1, [2, 3]), (9, [10, 11]), (8, [9, 10])):
        services.change_settings(campaign=campaign, options={}, sessions_played=count)
        assert dict(campaign.game_sessions.values_list("title", "number")) == dict(
            zip(["First", "Second"], numbers, strict=True)
        )


def test_a_session_played_on_paper_has_a_page_and_an_unplanned_one_has_none(campaign, player_client):
    skip_to_session(campaign, 6)

    assert "Played on paper" in player_client.get(page("session", campaign, 3)).text
    assert "5 sessions were played on paper" in player_client.get(page("sessions", campaign)).text
    assert {player_client.get(page("session", campaign, n)).status_code for n in (0, 7, 10**30)} == {404}


def test_a_new_level_is_announced_with_its_caps_until_the_next_session_starts(campaign, gm, player_client):
    skip_to_session(campaign, 4)
    session = play(gm)

    for url in (campaign.get_absolute_url(), session.get_absolute_url()):
        response = player_client.get(url)
        assert "Power level 2: Experienced" in response.text
        assert [(each.before, each.after) for each in response.context["rise"].unlocks] == [(8, 9), (3, 4)]

    services.start_session(campaign=campaign, number=5)
    assert "Level up" not in player_client.get(campaign.get_absolute_url()).text


def test_only_its_player_and_the_gm_read_why_a_fighter_was_awarded(gm, player, player_client, other_player_client):
    url = play(gm, {approved(player): 4}).get_absolute_url()

    assert [">Playing<" in each.get(url).text for each in (player_client, other_player_client)] == [True, False]


def test_a_long_campaign_takes_no_more_queries_than_a_short_one(campaign, gm, gm_client, player):
    def queries():
        session = campaign.game_sessions.finished().last()
        urls = [page("campaign_stream", campaign), page("sessions", campaign), session.get_absolute_url()]
        assert {gm_client.get(url).status_code for url in urls} == {200}
        return len(queries_of(lambda: [gm_client.get(url) for url in urls]))

    def an_evening(fighters):
        for fighter in fighters:
            complicate(gm, fighter, None)
        play(gm, dict.fromkeys(fighters, 5))

    sora = approved(player)
    an_evening([sora])
    short = queries()
    past = (GameSession(campaign=campaign, number=number, finished=timezone.now()) for number in range(2, 1500))
    GameSession.objects.bulk_create(past)
    skip_to_session(campaign, 1500)
    an_evening([sora, approved(player, GOROU), approved(player, name="Mika")])

    assert queries() <= short
