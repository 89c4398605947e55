"""What a fight's pages say has happened is what has happened."""

from uuid import uuid4

import pytest
from django.urls import reverse

from characters.services import vitals
from combat import services
from combat.engine.bots import Bot
from combat.services import bots as autoplay
from tests.characters.factories import npc
from tests.combat.autoplay.cpu import hand
from tests.combat.console.desk import drawer, errors, press, replayed, rule, submit, table
from tests.combat.pages import HTMX, Forms, page, send, toast_of
from tests.combat.scenes import begun, do, in_order, knock_out, set_value


def test_restoring_everyone_names_those_in_a_live_fight_and_leaves_them_be(gm_client, campaign, sora, gorou):
    bystander = npc(campaign, name="Bystander")
    for fighter in (sora, bystander):
        vitals.set_vitals(fighter=fighter, health=20, ki=5)
    fight = begun(sora, gorou)

    said = toast_of(gm_client.post(reverse("combat:restore", args=[campaign.pk]), headers=HTMX))

    assert said.startswith("Gorou and Sora are in a live fight, and cannot be restored yet. Everyone else is back")
    sora.refresh_from_db(), bystander.refresh_from_db()
    assert (sora.health, bystander.health) == (20, 51)
    for name in ("fights", "new"):
        assert "Restore everyone" not in gm_client.get(reverse(f"combat:{name}", args=[campaign.pk])).text
    set_value(fight, "sora", "health", 0)
    assert "dispute-sora" not in page(gm_client, fight)


def test_a_second_gm_who_ends_the_fight_another_way_is_told(gm_client, fight):
    press(gm_client, "end", fight, winner="1")

    same, *others = (press(gm_client, "end", fight, winner=winner) for winner in ("1", "2", ""))

    assert same.status_code == 204
    assert [toast_of(each).startswith("The fight has already ended. Sora wins") for each in others] == [True, True]
    assert fight.state.winner == "1"


def test_so_is_one_who_settles_health_the_other_way(gm_client, fight, gorou):
    vitals.set_vitals(fighter=gorou, health=30, ki=32)
    knock_out(fight)
    form = Forms(page(gm_client, fight)).having("id", "dispute-gorou")

    first, again, other = (send(gm_client, form, use=use) for use in ("sheet", "sheet", "fight"))

    assert (first.status_code, again.status_code) == (204, 204)
    assert "that tap changed nothing" in toast_of(other)


def test_so_is_one_who_changes_a_plan_that_has_begun(gm_client, campaign, sora, gorou):
    plan = services.prepare(campaign=campaign, picks=[services.FighterPick(sora, 1), services.FighterPick(gorou, 2)])
    address = plan.get_absolute_url()
    fields = {"once": uuid4(), "do": "begin", "sides": 2, f"side-{sora.pk}": 1, f"side-{gorou.pk}": 2}

    twice = [gm_client.post(address, fields, follow=True).text for _ in range(2)]
    late = gm_client.post(address, fields | {"once": uuid4(), "name": "On the roof"}, follow=True).text

    assert ["were not saved" in text for text in (*twice, late)] == [False, False, True]


@pytest.mark.parametrize(("how", "status"), [("surrender", "surrendered"), ("flee", "fled")])
def test_a_fighter_who_gave_up_comes_back_only_when_the_gm_says_so(gm_client, campaign, sora, gorou, how, status):
    fight = in_order(begun([sora, npc(campaign, name="Ally")], gorou), "sora", "gorou")
    do(fight, "sora", how)

    rule(gm_client, fight, "sora", health=10)
    assert (fight.state.fighters["sora"].status, fight.state.fighters["sora"].health) == (status, 10)
    assert errors(rule(gm_client, fight, "sora", health=0, rejoin="on")) == {
        "health": ["They need some Health to fight on."]
    }

    rule(gm_client, fight, "sora", rejoin="on")
    assert (fight.state.fighters["sora"].status, fight.state.fighters["sora"].health) == ("in", 10)
    assert table(replayed(gm_client, fight)) == table(fight.state)


def test_health_still_brings_back_a_fighter_who_was_knocked_out(gm_client, campaign, sora, gorou):
    fight = begun([sora, npc(campaign, name="Ally")], gorou)
    set_value(fight, "sora", "health", 0)

    rule(gm_client, fight, "sora", health=10)

    assert fight.state.fighters["sora"].status == "in"


@pytest.mark.parametrize(
    ("own_dice", "defense", "warned"),
    [("True", "best", True), ("True", "dodge", True), ("True", "take", False), ("False", "best", False)],
)
def test_typed_dice_warn_that_the_app_rolls_a_standing_defence(player_client, fight, own_dice, defense, warned):
    form = drawer(player_client, "orders", fight, "sora")

    reply = submit(player_client, fight, form, own_dice=own_dice, defense=defense)

    assert reply.status_code == 204
    assert ("The app will roll your defences" in reply.headers.get("HX-Trigger", "")) == warned


def test_a_player_takes_their_fighter_back_while_the_bots_are_paused(player_client, fight):
    hand(fight, "sora", "gorou")
    autoplay.pause(encounter=fight)

    send(player_client, Forms(page(player_client, fight)).having("id", "pad-sora-paused"))

    fight.refresh_from_db()
    assert ({seat.key: seat.bot for seat in fight.seats.all()}, fight.bots_hold) == (
        {"sora": None, "gorou": Bot()},
        "pause",
    )
    assert "Take over" not in page(player_client, fight)
