import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from campaigns import services
from campaigns.errors import Refused
from campaigns.models import Invite
from tests.cast import PASSWORD, new_account
from thrash_site.accounts.models import User


@pytest.fixture
def invite(gm):
    return Invite.objects.create(campaign=gm.campaign)


def test_one_link_signs_up_the_whole_group(invite, campaign):
    for name in ("Rui", "竜 Ryū"):
        phone = Client()
        assert phone.post(invite.get_absolute_url(), new_account(name)).url == campaign.get_absolute_url()
        assert get_user(phone).username == name

    assert campaign.members.filter(role="player", user__is_superuser=False).count() == 2


def test_someone_with_an_account_joins_by_a_tap_and_not_by_looking(invite, campaign, outsider, outsider_client):
    outsider_client.get(invite.get_absolute_url())
    assert campaign.members.count() == 1

    outsider_client.post(invite.get_absolute_url())
    assert not campaign.members.get(user=outsider.user).is_gm


def test_a_gm_who_tries_their_own_link_stays_gm(invite, gm, gm_client):
    assert gm_client.post(invite.get_absolute_url()).url == gm.campaign.get_absolute_url()
    assert gm.campaign.members.get().is_gm


def test_a_double_tap_makes_one_account_and_still_signs_in(invite):
    first, second = Client(), Client()
    for tap in (first, second):
        tap.post(invite.get_absolute_url(), new_account("Rui"))

    assert get_user(first) == get_user(second) == User.objects.get(username="Rui")


@pytest.mark.parametrize("name", ["gWEN", "", "a\0b", "<script>", "x" * 41, "㌀" * 40])
def test_a_taken_or_impossible_name_is_refused_at_its_field(client, invite, name):
    response = client.post(invite.get_absolute_url(), new_account(name, "not-gwens-password"))

    assert list(response.context["form"].errors) == ["username"]
    assert User.objects.count() == 1


def test_the_sign_up_form_is_no_way_round_a_lock_out(client, invite):
    for _ in range(8):
        client.post(invite.get_absolute_url(), new_account("Gwen", "not-gwens-password"))

    assert client.post(invite.get_absolute_url(), new_account("Gwen")).status_code == 429
    assert get_user(client).is_anonymous
    assert "not-gwens-password" not in AccessAttempt.objects.get().post_data


@pytest.mark.parametrize("ended", ["expires", "revoked"])
def test_a_dead_invite_seats_nobody_and_names_nothing(client, invite, ended):
    Invite.objects.update(**{ended: timezone.now()})

    response = client.post(invite.get_absolute_url(), new_account("Rui"))

    assert response.status_code == 410
    assert "Neon Dojo" not in response.text
    with pytest.raises(Refused, match="no longer works"):
        services.sign_up(invite=invite, username="Rui", password=PASSWORD)
    assert User.objects.count() == 1
