import pytest
from django.urls import reverse

from campaigns import services
from campaigns.errors import Refused
from campaigns.models import Invite, Member
from tests.cast import at_once, client_for, new_account, seat
from tests.characters.factories import approved, npc
from tests.characters.pages import post, told, url
from tests.combat.scenes import begun

Role = Member.Role


def page(route, member, *more):
    return reverse(route, args=[member.campaign_id, *more])


def roles(campaign):
    return dict(campaign.members.values_list("user__username", "role"))


def test_a_spectators_link_seats_someone_who_is_offered_nothing_to_do(client, gm, gm_client, campaign):
    gm_client.post(page("campaigns:invite", gm), {"days": 1, "role": "spectator", "once": campaign.pk})

    home = client.post(Invite.objects.get().get_absolute_url(), new_account("Wanda"), follow=True)

    assert roles(campaign)["Wanda"] == Role.SPECTATOR
    assert home.context["todos"] == []
    assert page("characters:new", gm) not in home.text + client.get(page("characters:roster", gm)).text


def test_no_link_makes_a_gm(gm, gm_client, campaign):
    response = gm_client.post(page("campaigns:invite", gm), {"days": 1, "role": "co-gm", "once": campaign.pk})

    assert list(response.context["form"].errors) == ["role"]


def test_a_player_who_sits_out_runs_no_fighter_until_they_are_back(gm, player, player_client, campaign):
    sora = approved(player)
    fight = begun(sora, npc(campaign))
    pad = reverse("combat:orders", args=[campaign.pk, fight.pk, "sora"])

    services.change_role(member=player, role=Role.SPECTATOR, by=gm)
    assert player_client.get(url("ledger", sora)).status_code == 403
    assert pad not in player_client.get(fight.get_absolute_url()).text
    story = player_client.get(reverse("story:story", args=[campaign.pk])).text
    assert str(sora.hooks.first().pk) not in story
    assert reverse("combat:sparring", args=[campaign.pk]) not in story

    services.change_role(member=player, role=Role.PLAYER, by=gm)
    assert player_client.get(url("ledger", sora)).status_code == 200
    assert pad in player_client.get(fight.get_absolute_url()).text


def test_a_co_gm_knows_the_secrets_for_as_long_as_they_are_one(gm, gm_client, player, player_client, campaign):
    boss = npc(campaign).get_absolute_url()

    gm_client.post(page("campaigns:seat", gm, player.pk), {"role": "co-gm"})
    assert player_client.get(boss).status_code == 200

    gm_client.post(page("campaigns:seat", gm, player.pk), {"role": "player"})
    assert player_client.get(boss).status_code == 404


def test_a_co_gm_reseats_players_and_nobody_above_them(gm, co_gm, player, campaign):
    cory, rival = client_for(co_gm.user), seat(campaign, "Remy", Role.CO_GM)

    cory.post(page("campaigns:seat", gm, player.pk), {"role": "spectator"})
    cory.post(page("campaigns:seat", gm, player.pk), {"role": "co-gm"})
    for other in (gm, rival):
        cory.post(page("campaigns:seat", gm, other.pk), {"role": "player"})
        cory.post(page("campaigns:remove_member", gm, other.pk))

    assert cory.post(page("campaigns:hand_over", gm, co_gm.pk)).status_code == 403
    assert cory.post(page("hub:archive", gm)).status_code == 403
    assert roles(campaign) == {"Gwen": "gm", "Cory": "co-gm", "Remy": "co-gm", "Pia": "spectator"}


def test_the_gm_can_leave_only_after_handing_over(gm, gm_client, player, campaign):
    assert "Hand the campaign over" in told(gm_client.post(page("campaigns:leave", gm)))

    gm_client.post(page("campaigns:hand_over", gm, player.pk))
    assert roles(campaign) == {"Gwen": "co-gm", "Pia": "gm"}

    gm_client.post(page("campaigns:leave", gm))
    assert roles(campaign) == {"Pia": "gm"}


@pytest.mark.django_db(transaction=True)
def test_handing_over_from_two_tabs_leaves_one_gm(gm, player, other_player, campaign):
    results = at_once(lambda heir: services.hand_over(to=heir, by=gm), [player, other_player])

    assert sorted(isinstance(result, Refused) for result in results) == [False, True]
    assert sorted(roles(campaign).values()) == ["co-gm", "gm", "player"]


def test_a_player_who_leaves_and_comes_back_has_their_fighter_again(player, player_client, campaign):
    sora, invite = approved(player), Invite.objects.create(campaign=campaign)

    player_client.post(page("campaigns:leave", player))
    assert player_client.get(sora.get_absolute_url()).status_code == 404

    player_client.post(invite.get_absolute_url())
    assert player_client.get(url("ledger", sora)).status_code == 200


def test_an_archive_can_be_read_and_not_changed_until_it_is_brought_back(
    client, gm, gm_client, player, player_client, campaign
):
    sora, invite = approved(player), Invite.objects.create(campaign=campaign)

    gm_client.post(page("hub:archive", gm))

    assert "This campaign is archived" in player_client.get(sora.get_absolute_url()).text
    assert post(player_client, "rebuild", sora).status_code == 403
    assert client.get(invite.get_absolute_url()).status_code == 410

    gm_client.post(page("hub:unarchive", gm))
    assert post(player_client, "rebuild", sora).status_code == 302


def test_a_campaign_is_not_archived_in_mid_fight(gm, gm_client, player, campaign):
    begun(approved(player), npc(campaign), name="The Final")

    assert "The Final is still going on" in told(gm_client.post(page("hub:archive", gm)))
    campaign.refresh_from_db()
    assert campaign.archived is None
