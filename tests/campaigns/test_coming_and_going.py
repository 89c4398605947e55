"""A player is removed in mid-fight, and takes their fighter to another table."""

from uuid import uuid4

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.rulebook import HouseRules
from campaigns.services import store_rules
from tests.characters.factories import approved, npc
from tests.characters.pages import fresh, give, post, url
from tests.combat.playing import at_the_fight
from tests.combat.scenes import begun, in_order, waited_on
from tests.support.screens import wait_until_live


def test_a_player_is_removed_in_mid_fight_and_their_fighter_moves_on(
    screens, campaign, gm, gm_client, player, player_client, other_campaign, outsider_client
):
    sora = approved(player)
    give(gm, sora, advances=1)
    post(player_client, "order", sora, technique="kick", then="buy", price=1, destiny=0)
    fight = in_order(begun(sora, npc(campaign)), "sora", "gorou")
    history = list(sora.ledger.all())
    fighting, reading, laptop = screens.phone(player.user), screens.phone(player.user), screens.laptop(gm.user)
    at_the_fight(fighting, fight)
    reading.goto(reverse("hub:session", args=[campaign.pk, 1]))
    wait_until_live(reading)

    laptop.goto(reverse("campaigns:members", args=[campaign.pk]))
    laptop.get_by_role("link", name="Remove Pia").click()
    laptop.get_by_role("button", name="Remove player").click()

    for phone in (fighting, reading):
        expect(phone.get_by_role("heading", name="No campaigns yet")).to_be_visible()
    assert player_client.post(reverse("combat:act", args=[campaign.pk, fight.pk, "sora"])).status_code == 404
    assert (waited_on(fight), list(sora.ledger.all())) == ({"sora": "turn"}, history)

    # Otto's table has banned one of her moves. The import says so, and takes her whole.
    store_rules(locked=other_campaign, house=HouseRules(banned=["maneuvers/dive-kick"]))
    door = reverse("characters:import", args=[other_campaign.pk])
    sheet = {"text": gm_client.get(url("export", sora, "json")).text, "whose": "unclaimed", "once": uuid4()}
    assert "The GM has banned Dive Kick." in outsider_client.post(door, sheet).text
    outsider_client.post(door, sheet | {"confirm": 1})
    assert other_campaign.fighters.get().build == fresh(sora).build
