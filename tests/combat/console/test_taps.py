"""What the GM does with one tap, and what set-up offers."""

import pytest
from django.urls import reverse

from combat.services.npc_seats import SHOWN, secrecy
from tests.characters.factories import npc
from tests.combat.console.desk import log_for, press, undo
from tests.combat.pages import Forms, page, toast_of
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import do, set_value, waited_on


def test_style_earns_one_super_however_often_the_tap_arrives(gm_client, player_client, fight):
    seen, had = fight.version, fight.state.fighters["sora"].super

    for _ in range(2):
        press(gm_client, "grant_super", fight, "sora", version=seen)
    assert fight.state.fighters["sora"].super == had + 1
    assert "Sora gains 1 Super from style" in log_for(player_client, fight)

    press(gm_client, "grant_super", fight, "sora")
    assert fight.state.fighters["sora"].super == had + 2
    undo(fight)
    assert fight.state.fighters["sora"].super == had + 1


def test_a_full_bar_or_a_broken_tap_is_refused_kindly(gm_client, fight):
    set_value(fight, "sora", "super", 10)

    assert toast_of(press(gm_client, "grant_super", fight, "sora")) == "Sora has no room for more Super."
    assert "did not arrive whole" in toast_of(press(gm_client, "grant_super", fight, "gorou", version="x"))
    assert press(gm_client, "grant_super", fight, "nobody").status_code == 404


def test_the_audience_comes_and_goes(gm_client, fight):
    press(gm_client, "audience", fight, present="yes")
    assert fight.state.audience
    assert "Send the audience away" in page(gm_client, fight)

    press(gm_client, "audience", fight, present="no")
    assert not fight.state.audience


def test_an_exchange_is_called_off(gm_client, fight):
    assert "Call off" not in page(gm_client, fight)
    do(fight, "sora", "attack:punch")
    assert "Call off" in page(gm_client, fight)

    press(gm_client, "call_off", fight)

    assert (fight.state.exchange, fight.state.fighters["gorou"].health) == (None, 51)
    undo(fight)
    assert waited_on(fight) == {"gorou": "answer"}


@pytest.mark.parametrize("shown", [choice for choice, _ in SHOWN])
def test_set_up_keeps_secrets_for_every_kind_of_combatant(gm_client, campaign, sora, shown):
    boss, thug, address = npc(campaign), on_roster(campaign), reverse("combat:new", args=[campaign.pk])
    picks = {f"side-{boss.pk}": 2, f"npc-side-{thug.pk}": 2, "audience": "on"}
    picks |= dict.fromkeys((f"shown-{sora.pk}", f"shown-{boss.pk}", f"npc-shown-{thug.pk}"), shown)
    gm_client.post(address, Forms(gm_client.get(address).text).all[-1].fields | picks | {"do": "save"})

    address = campaign.encounters.get().get_absolute_url()
    gm_client.post(address, Forms(gm_client.get(address).text).all[-1].fields | {"do": "begin"})

    state = campaign.encounters.get().state
    assert [(each.hidden, each.health_shown) for each in state.fighters.values()] == [secrecy(shown)] * 3
    assert state.audience
