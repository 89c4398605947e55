from django.urls import reverse

from characters.services import fighters
from tests.cast import client_for, seat
from tests.characters.factories import approved
from tests.thrash_site.hub.transfer.luggage import exported, imported


def test_the_home_page_says_that_imported_fighters_wait_to_be_handed_out(gm, gm_client, player):
    approved(player)
    copy = imported(exported(gm.campaign), gm.user)
    home, pia = copy.get_absolute_url(), seat(copy, "Pia again")

    assert "1 imported fighter has no player here yet" in gm_client.get(home).text
    assert "The GM can hand you your fighter" in client_for(pia.user).get(home).text
    assert "You have no fighter yet" not in client_for(pia.user).get(home).text

    fighters.hand_over(fighter=copy.fighters.get(), to=pia)

    assert "no player here yet" not in gm_client.get(home).text
    assert "The GM can hand you" not in client_for(pia.user).get(home).text


def test_a_new_campaign_can_be_an_imported_one(gm_client):
    assert reverse("hub:start_import") in gm_client.get(reverse("campaigns:create")).text
