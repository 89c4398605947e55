import pytest

from campaigns.errors import Refused
from campaigns.models import Campaign, GameSession
from campaigns.services import finish_session
from tests.cast import at_once


def test_the_fourth_session_raises_the_level(campaign):
    levels = []
    for number in range(1, 5):
        finish_session(campaign=campaign, number=number, recap=f"Night {number}")
        levels.append(campaign.power_level)

    assert levels == [1, 1, 1, 2]
    assert campaign.game_sessions.last().recap == "Night 4"


@pytest.mark.parametrize(("number", "reason"), [(1, "Session 1 has already ended"), (3, "next session to end is 2")])
def test_only_the_next_session_can_end(campaign, number, reason):
    finish_session(campaign=campaign, number=1)

    with pytest.raises(Refused, match=reason):
        finish_session(campaign=campaign, number=number)


@pytest.mark.django_db(transaction=True)
def test_two_wrap_ups_at_once_count_one_session(campaign):
    tabs = [Campaign.objects.get(), Campaign.objects.get()]

    results = at_once(lambda tab: finish_session(campaign=tab, number=1), tabs)

    assert {type(result) for result in results} == {GameSession, Refused}
    assert Campaign.objects.get().sessions_played == 1
