from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Invite


def make_invite(client, campaign, days=7, key=None):
    return client.post(reverse("campaigns:invite", args=[campaign.pk]), {"days": days, "once": key or uuid4()})


def table(client, campaign, **options):
    return client.get(reverse("campaigns:members", args=[campaign.pk]), **options).text


def test_a_double_tap_makes_one_link_that_lasts_a_week(gm_client, campaign):
    key = uuid4()
    make_invite(gm_client, campaign, key=key)
    make_invite(gm_client, campaign, key=key)

    invite = Invite.objects.get()
    assert abs(invite.expires - invite.created - timedelta(days=7)) < timedelta(hours=1)


def test_a_link_can_last_until_it_is_revoked(gm_client, campaign):
    make_invite(gm_client, campaign, days=0)
    invite = Invite.objects.get(expires=None)
    assert invite.token in table(gm_client, campaign)

    gm_client.post(reverse("campaigns:revoke_invite", args=[campaign.pk, invite.pk]))

    assert invite.token not in table(gm_client, campaign)
    assert not Invite.objects.open().exists()


def test_players_do_not_see_the_links(player_client, campaign):
    invite = Invite.objects.create(campaign=campaign)

    assert invite.token not in table(player_client, campaign)


@pytest.mark.parametrize(
    ("public_url", "host", "start", "warned"),
    [
        ("", "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("", "localhost", "http://localhost", True),
        ("", "arcade.test", "http://arcade.test", False),
        ("http://table.test:8000/", "127.0.0.1:8000", "http://table.test:8000", False),
    ],
)
def test_the_gm_is_told_when_phones_cannot_reach_the_link(
    gm_client, campaign, settings, public_url, host, start, warned
):
    settings.PUBLIC_URL = public_url
    invite = Invite.objects.create(campaign=campaign)

    page = table(gm_client, campaign, headers={"Host": host})

    assert f'value="{start}/join/{invite.token}/"' in page
    assert ("--lan" in page) is warned
