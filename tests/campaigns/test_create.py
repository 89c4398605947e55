from uuid import uuid4

import pytest

from campaigns.models import Campaign


def form(**changes):
    return {"once": uuid4(), "name": "Iron Alley", "starting_level": 2, "groove": "rage", **changes}


def test_a_player_in_one_campaign_becomes_gm_of_another(player, player_client):
    player_client.post("/c/new/", form())

    seats = {seat.campaign.name: seat for seat in player.user.memberships.all()}
    assert {name: seat.is_gm for name, seat in seats.items()} == {"Neon Dojo": False, "Iron Alley": True}
    campaign = seats["Iron Alley"].campaign
    assert (campaign.power_level, campaign.options.groove) == (2, "rage")
    assert campaign.stored_options["format"] == "thrash-options/1"


def test_a_double_tap_starts_one_campaign(gm_client):
    sent = form()

    first, second = gm_client.post("/c/new/", sent), gm_client.post("/c/new/", sent)

    assert first.url == second.url
    assert Campaign.objects.filter(name="Iron Alley").count() == 1


@pytest.mark.parametrize(
    ("field", "typed"),
    [("name", " "), ("name", "a\0b"), ("name", "x" * 81), ("starting_level", 6), ("groove", "disco"), ("once", "")],
)
def test_bad_input_is_shown_at_its_field(gm_client, field, typed):
    response = gm_client.post("/c/new/", form(**{field: typed}))

    assert list(response.context["form"].errors) == [field]
    assert Campaign.objects.count() == 1


def test_my_campaigns_lists_only_mine_with_names_as_text(gm_client, player, outsider, campaign):
    Campaign.objects.filter(pk=campaign.pk).update(name="竜 <b>Dojo</b>")

    response = gm_client.get("/")

    assert "竜 &lt;b&gt;Dojo" in response.text
    assert [(seat.campaign, seat.seated) for seat in response.context["seats"]] == [(campaign, 2)]
