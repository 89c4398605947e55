"""What comes after a fight has begun: a map, and reinforcements at a hex of the GM's choosing."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from combat.engine import gm_actions
from combat.engine.hexes import distance
from combat.floor.stages import stages
from tests.characters.factories import npc
from tests.combat.console.desk import bring_in, errors, replayed, table, undo
from tests.combat.floor.stagehands import begin, change, places, planned, token, touch, use_tool
from tests.combat.pages import HTMX, page, toast_of, url
from tests.combat.playing import at_the_fight
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun, direct, do, in_order
from tests.support.screens import assert_accessible, wait_until_live
from thrash_site.hub.transfer.fights import validate_fight


def add_map(client, fight, stage="dojo", once=None):
    response = client.post(url("add_map", fight), {"once": once or uuid4(), "stage": stage}, headers=HTMX)
    fight.refresh_from_db()
    return response


@pytest.fixture
def on_a_map(sora, gorou):
    return in_order(begin(planned(sora, gorou)), "sora", "gorou")


@pytest.mark.parametrize("stage", stages())
def test_a_map_gives_everyone_and_everything_a_hex_of_their_own(campaign, sora, gorou, gm_client, player_client, stage):
    campaign.options = campaign.options.model_copy(update={"weapons": True})
    campaign.save()
    fight = begun(sora, gorou)
    change(fight, "object", "crate")
    direct(fight, gm_actions.DropWeapon(weapon="katana"))

    add_map(gm_client, fight, stage)

    state = fight.state
    taken = [each.at for each in (*state.fighters.values(), *state.objects, *state.dropped)]
    assert len(set(taken) - {None} - state.floor.walls) == 4 + len(stages()[stage].objects)
    assert f"Map: {stages()[stage].name}" in page(player_client, fight)
    assert table(replayed(gm_client, fight)) == table(state)


def test_an_added_map_can_be_arranged_replayed_imported_and_undone(fight, gm, gm_client, player_client):
    before, once = table(fight.state), uuid4()
    assert [add_map(gm_client, fight, once=once).status_code for _ in range(2)] == [204, 204]
    use_tool(gm_client, fight, "wall", at="2,2")

    assert (2, 2) in fight.state.floor.walls
    validate_fight(fight, gm)

    undo(fight)
    undo(fight)
    assert table(fight.state) == before
    assert "floor-window" not in page(player_client, fight)


def test_a_map_waits_for_the_exchange_and_comes_only_once(fight, gm_client):
    do(fight, "sora", "attack:kick")
    assert toast_of(add_map(gm_client, fight)) == "Finish the exchange before adding a map."
    direct(fight, gm_actions.CallOff())
    assert toast_of(add_map(gm_client, fight, stage="")) == "Pick one of the stages."
    add_map(gm_client, fight)
    assert toast_of(add_map(gm_client, fight)) == "This fight already has a map."


def test_reinforcements_arrive_round_the_hex_in_one_step(on_a_map, gm_client, campaign):
    thug, before = on_roster(campaign), places(on_a_map)

    bring_in(gm_client, on_a_map, thug, count=3, at="2,2", shown="hidden")

    first, *others = (at for key, at in places(on_a_map).items() if key not in before)
    assert first == (2, 2)
    assert [distance(first, at) for at in set(others)] == [1, 1]
    assert table(replayed(gm_client, on_a_map)) == table(on_a_map.state)
    undo(on_a_map)
    assert places(on_a_map) == before


def test_someone_who_comes_back_is_placed_too_but_not_on_a_taken_hex(on_a_map, gm_client, campaign):
    boss = npc(campaign, name="Boss")
    bring_in(gm_client, on_a_map, boss)
    direct(on_a_map, gm_actions.Remove(on="boss"))
    column, row = places(on_a_map)["sora"]

    assert errors(bring_in(gm_client, on_a_map, boss, at=f"{column},{row}")) == {
        "__all__": [f"The hex {column}, {row} is taken."]
    }
    bring_in(gm_client, on_a_map, boss, at="2,2")
    assert places(on_a_map)["boss"] == (2, 2)


def test_the_gm_lays_out_a_map_and_points_to_where_a_boss_arrives(screens, fight, gm, player, campaign):
    npc(campaign, name="Boss")
    laptop, phone = at_the_fight(screens.laptop(gm.user), fight), at_the_fight(screens.phone(player.user), fight)

    laptop.get_by_role("button", name="Arrange the floor").click()
    laptop.get_by_text("Add a map").click()
    laptop.get_by_role("radio", name=stages()["dojo"].name).check()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Lay out the map").click()
    for screen in (laptop, phone):
        expect(screen.get_by_role("application", name="Map: ")).to_be_visible()
        wait_until_live(screen)

    laptop.get_by_role("button", name="Bring in").click()
    laptop.get_by_label("Who").select_option(label="Boss")
    touch(laptop, (2, 2))
    expect(laptop.locator("#arrival")).to_have_text("Arriving at hex 2,2.")
    expect(token(phone, "boss")).to_have_count(0)
    laptop.get_by_role("button", name="Bring them in").click()
    expect(token(phone, "boss")).to_have_attribute("data-hexes", "2,2")

    undo(fight)
    undo(fight)
    expect(phone.locator("#floor-window")).to_have_count(0)
