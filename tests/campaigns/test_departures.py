from django.urls import reverse

from campaigns import services
from campaigns.models import Invite


def test_a_player_made_a_spectator_cannot_leave_and_come_back_a_player(gm, player, player_client, campaign):
    old = Invite.objects.create(campaign=campaign).get_absolute_url()
    services.change_role(member=player, role="spectator", by=gm)
    assert "an invite does not change that" in player_client.get(old, follow=True).text

    for _ in range(2):
        player_client.post(reverse("campaigns:leave", args=[campaign.pk]))
        assert "you come back as one" in player_client.get(old).text
        player_client.post(old)
        assert campaign.members.get(user=player.user).is_spectator


def test_an_invite_made_after_a_spectator_left_seats_them_as_it_says(gm, spectator, campaign):
    services.leave(member=spectator)

    assert services.join(invite=Invite.objects.create(campaign=campaign), user=spectator.user).role == "player"


def test_a_removed_player_is_told_so_until_they_are_back(gm, player, player_client, outsider_client, campaign):
    old, home = Invite.objects.create(campaign=campaign).get_absolute_url(), reverse("hub:home")
    services.remove_player(member=player, by=gm)
    campaign.name = "The Traitor’s Tale"
    campaign.save()

    for address, status in ((campaign.get_absolute_url(), 404), (old, 410), (home, 200)):
        page = player_client.get(address)
        assert page.status_code == status
        assert "The GM removed you from Neon Dojo." in page.text
        assert "Neon Dojo" not in outsider_client.get(address).text

    services.join(invite=Invite.objects.create(campaign=campaign), user=player.user)
    assert "removed you" not in player_client.get(home).text


def test_leaving_is_no_news(player, player_client, campaign):
    services.leave(member=player)

    assert "Neon Dojo" not in player_client.get(reverse("hub:home")).text
    assert "You left Neon Dojo." in player_client.get(campaign.get_absolute_url()).text
