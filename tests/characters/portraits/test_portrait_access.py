"""A face is as secret as its fighter. tests/test_routes.py holds these routes to the campaign's members."""

import pytest
from django.urls import reverse

from characters.portraits.services import set_portrait
from combat import engine
from tests.characters.factories import approved, draft, npc
from tests.characters.pages import url
from tests.combat.scenes import begun, direct


def pictured(fighter):
    set_portrait(fighter=fighter, webp=b"a face")
    fighter.refresh_from_db()
    return fighter


def test_a_portrait_opens_to_exactly_those_whom_the_sheet_does(
    campaign, player, gm_client, other_player_client, spectator_client, outsider_client
):
    fighters = [pictured(each) for each in (approved(player), draft(player), npc(campaign))]
    clients = [gm_client, other_player_client, spectator_client, outsider_client]

    faces, sheets = (
        [client.get(url(route, fighter)).status_code for fighter in fighters for client in clients]
        for route in ("portrait", "sheet")
    )

    assert faces == sheets
    assert faces[-4:] == [200, 404, 404, 404]


@pytest.mark.parametrize(("hidden", "status"), [(False, 200), (True, 404)])
def test_in_a_fight_a_player_sees_an_npcs_face_only_while_they_see_the_npc(
    hidden, status, campaign, player, player_client
):
    fight = begun(approved(player), [pictured(npc(campaign)), npc(campaign, name="Henchman")])
    if hidden:
        direct(fight, engine.gm_actions.Hide(on="gorou"))

    face = player_client.get(reverse("combat:portrait", args=[campaign.pk, fight.pk, "gorou"]))

    assert face.status_code == status
    assert hidden or face["Cache-Control"].startswith("private")
