from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse

from campaigns.errors import Refused
from campaigns.models import Campaign
from combat.models import Encounter
from tests.cast import PASSWORD, at_once, client_for, make_user
from tests.characters.factories import approved, npc
from tests.combat.scenes import begun
from tests.thrash_site.hub.journal.desk import write
from tests.thrash_site.hub.whole import walk
from thrash_site.accounts.models import User
from thrash_site.hub.account_deletion.services import delete_account
from thrash_site.hub.audit import audit
from thrash_site.hub.bin.services import delete_campaign

PAGE = "/delete-account/"


def leave(client, password=PASSWORD):
    page = client.post(PAGE, {"password": password}, follow=True).text
    connection.check_constraints()
    return page


def test_a_player_leaves_and_their_fighter_and_history_stay_under_no_name(gm, player, player_client, gm_client):
    sora = approved(player)
    write(player, "Old Tetsu")
    player_client.post(reverse("combat:spar", args=[gm.campaign_id]), {"once": uuid4()})
    fight, other_device = begun([sora], [npc(gm.campaign)]), client_for(player.user)
    assert Encounter.with_practice.count() == 2
    assert "You leave <b>Neon Dojo" in player_client.get(PAGE).text
    assert "That is not your password" in leave(player_client, "a guess")

    assert "Your account is deleted" in leave(player_client)

    assert other_device.get("/").url.startswith(reverse("accounts:sign_in"))
    assert gm.campaign.fighters.get(pk=sora.pk).is_unclaimed
    assert list(Encounter.with_practice.all()) == [fight]
    pages = "".join(walk(gm_client, gm.campaign, each=1, only="journal|ledger|table/$|fighters/$").values())
    assert ("Old Tetsu" in pages, "Pia" in pages) == (True, False)
    assert audit().faults == []


def test_a_gm_cannot_leave_players_without_one(gm, player, gm_client):
    assert "it would have no GM" in leave(gm_client)
    assert User.objects.filter(pk=gm.user_id).exists()


def test_a_campaign_passes_to_its_co_gm(gm, player, co_gm, gm_client):
    assert "passes to its co-GM, Cory" in gm_client.get(PAGE).text

    leave(gm_client)

    assert dict(gm.campaign.members.values_list("user__username", "role")) == {"Cory": "gm", "Pia": "player"}


def test_a_campaign_that_nobody_else_sits_in_goes_too_from_the_bin_as_well(gm, player, outsider, gm_client):
    begun([approved(player)], [npc(gm.campaign)])
    delete_campaign(by=gm)
    Campaign.objects.create(name="Solo").members.create(user=gm.user, role="gm")
    assert gm_client.get(PAGE).text.count("is deleted for good") == 2

    leave(gm_client)

    assert list(Campaign.objects.all()) == [outsider.campaign]


def test_the_last_owner_stays_until_there_is_another(server_owner_client, player):
    assert "only owner" in leave(server_owner_client)

    server_owner_client.post(reverse("accounts:make_owner", args=[player.user_id]))
    leave(server_owner_client)

    assert list(User.objects.values_list("username", "is_superuser")) == [("Pia", True)]


@pytest.mark.django_db(transaction=True)
def test_the_last_two_owners_cannot_both_leave_at_once():
    owners = [make_user(name, is_superuser=True) for name in ("Sam", "Sue")]

    outcomes = at_once(lambda owner: delete_account(user=owner), owners)

    assert sum(isinstance(each, Refused) for each in outcomes) == User.objects.count() == 1


def test_someone_with_no_password_types_their_name(db):
    client = client_for(User.objects.create_user("O'Link"))

    assert "That is not your user name" in client.post(PAGE, {"name": "Pinky"}).text
    client.post(PAGE, {"name": "o’link"})

    assert not User.objects.exists()
