"""Hidden copies do not show in a name, and a fight with only hidden foes waits for the GM."""

import pytest
from playwright.sync_api import expect

from combat import engine, services
from combat.engine.script import play, read_script
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.characters.factories import npc
from tests.combat.autoplay.cpu import hand, let_bots_move
from tests.combat.console.desk import bring_in, replayed, rule, table, undo
from tests.combat.pages import HTMX, Forms, page, send, url
from tests.combat.playing import at_the_fight, button, tap
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun, in_order, set_value
from tests.support.screens import assert_accessible


@pytest.fixture
def ninja(campaign):
    return on_roster(campaign, name="Ninja")


def ambush(sora, ninja, hidden):
    picks = [FighterPick(sora, 1), FighterPick(npc(sora.campaign), 2)]
    npcs = [NpcPick(ninja, 2, hidden, hidden=True)] if hidden else []
    plan = services.prepare(campaign=sora.campaign, picks=picks, npcs=npcs)
    return in_order(services.begin(encounter=plan, by=None, seed="a fixed seed"), "sora")


def ninjas_in_view(fight):
    names = [each.name for each in fight.state.fighters.values()]
    assert len(set(names)) == len(names)
    return sorted(each.name for each in engine.view(fight.state, engine.SPECTATOR).fighters if "Ninja" in each.name)


@pytest.mark.parametrize("hidden", [0, 1, 3])
@pytest.mark.parametrize(
    ("groups", "names"),
    [([1], ["Ninja"]), ([1, 1, 1], ["Ninja", "Ninja 2", "Ninja 3"]), ([2, 1], ["Ninja 1", "Ninja 2", "Ninja 3"])],
)
def test_newcomers_have_the_same_names_however_many_are_hidden(gm_client, sora, ninja, hidden, groups, names):
    fight = ambush(sora, ninja, hidden)

    for count in groups:
        bring_in(gm_client, fight, ninja, side=2, count=count)

    assert ninjas_in_view(fight) == names
    assert table(replayed(gm_client, fight)) == table(fight.state)


@pytest.mark.parametrize("hidden", [1, 3])
def test_the_first_to_be_revealed_has_no_number(gm_client, sora, ninja, hidden):
    fight = ambush(sora, ninja, hidden)
    key = list(fight.state.fighters)[-1]

    rule(gm_client, fight, key, take_off=["hidden"])

    assert ninjas_in_view(fight) == ["Ninja"]
    assert gm_client.get(url("hand_over", fight), headers=HTMX).context["form"].fields[f"bot-{key}"].label == "Ninja"


def test_a_script_that_does_not_ask_for_that_keeps_its_numbers(gm_client, sora, ninja):
    fight = ambush(sora, ninja, 3)
    key = list(fight.state.fighters)[-1]
    rule(gm_client, fight, key, take_off=["hidden"])
    script = gm_client.get(url("script", fight)).json()

    for start in script["start"].values():
        start.pop("numbered_on_sight", None)

    names = [each.name for each in play(read_script(script)).state.fighters.values()]
    assert names[2:] == ["Ninja 3", "Ninja 2", "Ninja 1"]


def test_the_gm_is_told_and_reveals_them_with_one_tap(gm_client, player_client, sora, ninja):
    fight = ambush(sora, ninja, 2)
    assert "hidden-foes" not in page(gm_client, fight)
    assert "No foe" not in page(player_client, fight)

    set_value(fight, "gorou", "health", 0)

    assert "No foe is in sight" in page(player_client, fight)
    assert "data-call=" not in page(player_client, fight)
    form = Forms(page(gm_client, fight)).having("id", "hidden-foes")
    assert [send(gm_client, form).status_code for _ in range(2)] == [204, 204]
    fight.refresh_from_db()
    assert ninjas_in_view(fight) == ["Ninja", "Ninja 2"]
    assert "No foe" not in page(player_client, fight)
    undo(fight)
    assert ninjas_in_view(fight) == []


def test_bots_wait_for_the_gm_and_go_on_when_a_foe_is_revealed(gm_client, campaign, sora):
    fight = begun(sora, [npc(campaign), FighterPick(npc(campaign, name="Shade"), 2, hidden=True)])
    set_value(fight, "gorou", "health", 0)
    hand(fight, "sora", "shade")

    assert let_bots_move(fight, most=30) == 4
    assert fight.state.round <= 2

    send(gm_client, Forms(page(gm_client, fight)).having("id", "hidden-foes"))
    assert let_bots_move(fight, most=8) == 8


def test_a_player_with_nobody_to_fight_can_still_choose_to_play_on(screens, player, sora, ninja):
    fight = ambush(sora, ninja, 1)
    phone = at_the_fight(screens.phone(player.user), fight)

    set_value(fight, "gorou", "health", 0)

    expect(phone.get_by_role("region", name="Now")).to_contain_text("Waiting for the GM")
    expect(button(phone, "end-turn")).to_have_count(0)
    assert_accessible(phone)
    phone.get_by_label("Play on anyway").check()
    tap(phone, "end-turn")
    expect(phone.locator(".line", has_text="Ninja")).to_have_count(0)
    fight.refresh_from_db()
    assert fight.state.turn != "sora"
