import pytest
from django.urls import reverse

from characters.rules.build import Profile
from characters.services import vitals
from combat import services
from combat.models import Encounter
from tests.characters.factories import approved
from tests.combat.pages import Forms, page, send, url
from tests.combat.scenes import begun, do, in_order, knock_out, orders


def pools(fighter):
    fighter.refresh_from_db()
    return fighter.health, fighter.ki


def test_health_and_ki_carry_over(fight, sora, gorou):
    do(fight, "sora", "attack:ki-blast")
    do(fight, "gorou", "take")
    assert pools(gorou) == (51, 32)

    services.end(encounter=fight, by=None)

    assert (pools(sora), pools(gorou)) == ((36, 19), (41, 32))


def test_a_knock_out_shows_the_winners_quote(player, gorou, other_player_client):
    fight = in_order(begun(approved(player, profile=Profile(win_quote="<Next!>")), gorou), "sora", "gorou")

    knock_out(fight)

    html = page(other_player_client, fight)
    assert '<p class="shout">K.O.</p>' in html
    assert "“&lt;Next!&gt;”" in html


def test_the_gm_calls_the_fight_for_a_side(fight, gm_client, player_client, campaign):
    for _ in range(2):
        gm_client.post(url("end", fight), {"winner": "2"})

    assert "Gorou wins in round 1" in player_client.get(reverse("combat:fights", args=[campaign.pk])).text
    assert player_client.get(url("log", fight)).text.count("The GM ends the fight.") == 1


@pytest.mark.parametrize(("use", "health"), [("fight", 0), ("sheet", 30)])
def test_health_that_changed_elsewhere_waits_for_the_gm(fight, gorou, gm_client, use, health):
    vitals.set_vitals(fighter=gorou, health=30, ki=32)

    knock_out(fight)

    html = page(gm_client, fight)
    assert pools(gorou) == (30, 32)
    assert "The fight: 0 Health, 32 Ki" in html
    assert "The sheet: 30 Health, 32 Ki" in html

    send(gm_client, Forms(html).having("id", "dispute-gorou"), use=use)

    assert pools(gorou) == (health, 32)
    assert "dispute-gorou" not in page(gm_client, fight)


def test_one_tap_restores_everyone(fight, gorou, gm_client, campaign):
    knock_out(fight)
    board = reverse("combat:fights", args=[campaign.pk])
    assert "Restore everyone" in gm_client.get(board).text

    gm_client.post(reverse("combat:restore", args=[campaign.pk]))

    assert pools(gorou) == (51, 32)
    assert "Restore everyone" not in gm_client.get(board).text


def test_dice_and_orders_carry_on_to_the_next_fight(fight, sora, gorou):
    orders(fight, "sora", own_dice=True, defense="best")
    services.end(encounter=fight, by=None)

    kept = begun(sora, gorou).state.fighters["sora"].orders

    assert (kept.own_dice, kept.defense) == (True, "best")


def test_fights_are_listed_live_first_and_plans_only_for_the_gm(fight, sora, gorou, gm, player, campaign):
    services.end(encounter=fight, by=None)
    live = begun(sora, gorou)
    plan = services.prepare(campaign=campaign, picks=[services.FighterPick(sora, 1)])

    assert list(Encounter.objects.listed_for(gm)) == [live, plan, fight]
    assert list(Encounter.objects.listed_for(player)) == [live, fight]
