"""Beats that are refused, declined or taken back, and plans that cannot be played."""

import pytest
from django.urls import reverse

from campaigns.errors import Refused
from characters.story.services import beats
from tests.characters.factories import approved
from tests.characters.pages import give, purse, told
from tests.characters.story.scenes import ask, complicate, offer, rival, set_options, skip_to_session


@pytest.fixture
def sora(player):
    return approved(player)


def story(client, campaign):
    return client.get(reverse("story:story", args=[campaign.pk])).text


@pytest.mark.parametrize("call_off", [beats.turn_down, beats.withdraw])
@pytest.mark.parametrize(("held", "earned", "after"), [(10, 4, 10), (8, 4, 10), (5, 4, 9), (14, 0, 14)])
def test_refunded_aid_makes_no_room_under_the_cap(campaign, gm, sora, call_off, held, earned, after):
    give(gm, sora, destiny=held - 5)
    set_options(campaign, destiny_cap=10)
    aid = ask(rival(sora), "aid-revelation")
    if earned:
        complicate(gm, sora, None, weight=earned)

    call_off(beat=aid, by=gm.user)

    assert purse(sora) == (after, 0)
    assert (sora.ledger.last().source == "cap") == (after < held + earned)


def test_the_story_page_keeps_what_was_called_off(campaign, gm, gm_client, player_client, other_player_client, sora):
    aid = ask(rival(sora), text="Where does she train?")
    skip_to_session(campaign, 2)
    beats.turn_down(beat=aid, by=gm.user, answer="Nobody knows yet.")
    beats.turn_down(beat=offer(gm, sora, "A stranger sneers."), by=sora.owner)
    words = ["Where does she train?", "Declined, refunded", "Nobody knows yet.", "A stranger sneers."]

    seen = [
        [each for each in words if each in story(client, campaign)]
        for client in (gm_client, player_client, other_player_client)
    ]

    assert seen == [words, words, words[:2]]


def test_a_second_gms_other_reason_is_not_dropped_in_silence(gm, sora):
    aid = beats.turn_down(beat=ask(rival(sora)), by=gm.user, answer="Not yet.")

    with pytest.raises(Refused, match="answered already"):
        beats.turn_down(beat=aid, by=gm.user, answer="Never.")


def test_a_kept_compel_cannot_be_played_in_pure_combat(campaign, gm, gm_client, sora):
    plan = offer(gm, sora, planned=True)
    assert "Play it now" in story(gm_client, campaign)
    set_options(campaign, pure_combat=True)

    assert "Play it now" not in story(gm_client, campaign)
    assert "pure combat" in told(gm_client.post(reverse("story:play_beat", args=[campaign.pk, plan.pk])))
    assert sora.beats.get().state == "planned"
