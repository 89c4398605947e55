from django.urls import reverse

from campaigns.models import Invite


def removal(member):
    return reverse("campaigns:remove_member", args=[member.campaign_id, member.pk])


def test_a_removed_player_is_out_at_once_and_cannot_walk_back_in(gm_client, player, player_client, campaign):
    invite = Invite.objects.create(campaign=campaign)
    gm_client.get(removal(player))
    assert player_client.get(campaign.get_absolute_url()).status_code == 200

    gm_client.post(removal(player))

    assert player_client.post(invite.get_absolute_url()).status_code == 410
    assert player_client.get(campaign.get_absolute_url()).status_code == 404


def test_the_gm_keeps_their_seat_and_is_told_why(gm, gm_client, campaign):
    response = gm_client.post(removal(gm), headers={"Referer": f"http://testserver{removal(gm)}"}, follow=True)

    assert response.redirect_chain == [(f"http://testserver{removal(gm)}", 302)]
    assert "The GM cannot be removed" in response.text
    assert campaign.members.get() == gm


def test_htmx_gets_the_refusal_as_a_toast(gm, gm_client):
    response = gm_client.post(removal(gm), headers={"HX-Request": "true"})

    assert response.status_code == 409
    assert "The GM cannot be removed" in response.headers["HX-Trigger"]
