from datetime import timedelta

from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from thrash_site.accounts.models import AccessLink


def test_the_code_signs_one_phone_in_and_takes_it_to_the_campaign(player, player_client, campaign):
    page = f"/phone/?next={campaign.get_absolute_url()}"
    player_client.get(page)
    assert not AccessLink.objects.exists()

    shown = player_client.post(page)
    phone, link = Client(), shown.context["url"]

    assert "no-store" in shown.headers["Cache-Control"]
    assert AccessLink.objects.get().expires <= timezone.now() + timedelta(minutes=2)
    assert phone.post(link).url == campaign.get_absolute_url()
    assert get_user(phone) == player.user
    assert Client().post(link).status_code == 410


def test_an_address_too_long_for_a_code_still_gives_one(player_client):
    assert "<svg" in player_client.post(f"/phone/?next=/{'竜' * 5000}").text
