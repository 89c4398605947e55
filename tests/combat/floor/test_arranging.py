"""The GM arranges the floor, before the fight and during it."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.services import change_settings
from combat import services
from tests.combat.floor.stagehands import begin, change, places, planned, use_tool
from tests.combat.pages import Forms, pad_of, page, send, toast_of, url
from tests.combat.scenes import do, in_order


@pytest.fixture
def plan(sora, gorou):
    return planned(sora, gorou)


@pytest.fixture
def with_weapons(campaign):
    change_settings(campaign=campaign, options={"weapons": True})


def set_up(client, address, sora, gorou, **fields):
    picks = {"once": uuid4(), "sides": 2, f"side-{sora.pk}": 1, f"side-{gorou.pk}": 2}
    return client.post(address, picks | fields)


def test_a_fight_has_no_map_unless_the_gm_picks_one(gm_client, campaign, sora, gorou):
    form = Forms(gm_client.get(reverse("combat:new", args=[campaign.pk])).text).having("class", "stack")
    set_up(gm_client, reverse("combat:new", args=[campaign.pk]), sora, gorou, do="begin", stage=form.fields["stage"])

    fight = campaign.encounters.get()
    assert (fight.state.floor, fight.state.objects) == (None, ())
    assert not [each for each in ("floor.js", "floor.css", "floor-map") if each in page(gm_client, fight)]


def test_the_fight_begins_on_the_floor_as_it_was_arranged(gm_client, campaign, sora, gorou):
    response = set_up(gm_client, reverse("combat:new", args=[campaign.pk]), sora, gorou, do="floor", stage="dojo")
    plan = campaign.encounters.get()
    assert response.url == url("floor", plan)

    use_tool(gm_client, plan, "wall", at="5,3")
    use_tool(gm_client, plan, "erase", at="1,1")
    use_tool(gm_client, plan, "erase", at="0,3", piece="paper-door.1")
    use_tool(gm_client, plan, "object", at="0,0", object="car")
    use_tool(gm_client, plan, "move", at="2,0", piece="car.1")
    use_tool(gm_client, plan, "move", at="0,6", piece="sora")
    fight = begin(plan)

    assert {(5, 3), (1, 1)} & fight.state.floor.walls == {(5, 3)}
    assert {prop.key: prop.at for prop in fight.state.objects} == {
        "paper-door.2": (10, 3),
        "wooden-statue.1": (5, 0),
        "car.1": (2, 0),
    }
    assert places(fight) == {"sora": (0, 6), "gorou": (6, 3)}


def test_saving_the_plan_again_keeps_its_floor_unless_the_stage_changes(gm_client, plan, sora, gorou):
    change(plan, "wall", at=(5, 3))
    assert gm_client.get(url("edit", plan)).context["form"]["stage"].value() == "dojo"

    for stage, kept in (("dojo", True), ("ring", False)):
        set_up(gm_client, url("edit", plan), sora, gorou, do="save", stage=stage)
        plan.refresh_from_db()
        assert ((5, 3) in plan.layout.floor.walls) is kept
    assert "Pick one of the stages." in set_up(gm_client, url("edit", plan), sora, gorou, do="save", stage="moon").text


@pytest.mark.parametrize("live", [False, True])
def test_what_cannot_be_done_is_refused_and_changes_nothing(gm_client, plan, live):
    fight = begin(plan) if live else plan
    fight.refresh_from_db()
    before = (fight.stored_floor, fight.stored_state)
    for tool, fields, why in [
        ("wall", {"at": "3,3"}, "is taken"),
        ("object", {"at": "1,1", "object": "crate"}, "is taken"),
        ("move", {"at": "40,2", "piece": "sora"}, "off the map"),
        ("move", {"at": "0,0", "piece": "x" * 110}, "fighter or an object" if live else "no longer"),
        ("move", {"at": "0,0", "piece": "so\0ra"}, "Null"),
        ("move", {"at": "0,0"}, "Pick what to move"),
        ("wall", {}, "Pick a hex"),
        ("wall", {"at": "9" * 5000}, "not a hex"),
        ("object", {"at": "0,0", "object": "piano"}, "one of the objects"),
        ("weapon", {"at": "0,0", "weapon": "katana"}, "one of the tools"),
    ]:
        assert why in toast_of(use_tool(gm_client, fight, tool, **fields))
    assert (fight.stored_floor, fight.stored_state) == before


def test_a_change_in_mid_fight_is_a_step_that_can_be_undone(gm_client, plan):
    fight = begin(plan)
    before = fight.state
    use_tool(gm_client, fight, "move", at="0,0", piece="gorou")
    use_tool(gm_client, fight, "wall", at="5,3")
    use_tool(gm_client, fight, "erase", at="5,0", piece="wooden-statue.1")
    use_tool(gm_client, fight, "object", at="5,0", object="paper-door")
    assert places(fight)["gorou"] == (0, 0)
    assert (5, 3) in fight.state.floor.walls
    assert [prop.key for prop in fight.state.objects] == ["paper-door.1", "paper-door.2", "paper-door.3"]

    for _ in range(4):
        fight = services.undo(encounter=fight, by=None)
    after = fight.state
    assert (after.fighters, after.floor, after.objects) == (before.fighters, before.floor, before.objects)


def test_erasing_never_takes_a_fighter_out(gm_client, plan):
    fight = begin(plan)
    assert "no wall, object or weapon" in toast_of(use_tool(gm_client, fight, "erase", at="3,3", piece="sora"))


def test_without_a_map_an_object_shows_its_health_and_can_be_broken(gm_client, player_client, sora, gorou):
    plan, once = planned(sora, gorou, stage=""), uuid4()
    for _ in range(2):
        use_tool(gm_client, plan, "object", object="crate", once=once)
    fight = in_order(begin(plan), "sora", "gorou")
    use_tool(gm_client, fight, "object", object="window")
    assert pad_of(player_client, fight, "sora").values("aim") == ["gorou", "crate.1", "window.1"]

    send(player_client, pad_of(player_client, fight, "sora"), choice="attack:kick", aim="crate.1")

    assert "Crate <b>7</b><small>/12" in page(player_client, fight)


@pytest.mark.parametrize(("stage", "at"), [("", ""), ("dojo", "4,3")])
def test_a_weapon_left_lying_about_can_be_picked_up_or_taken_away(with_weapons, gm_client, sora, gorou, stage, at):
    fight = in_order(begin(planned(sora, gorou, stage=stage)), "sora", "gorou")
    for _ in range(2):
        use_tool(gm_client, fight, "weapon", weapon="katana", at=at)
    assert "on the floor" in page(gm_client, fight)

    do(fight, "sora", "pick-up:katana")
    use_tool(gm_client, fight, "erase", piece="" if at else "weapon:katana", at=at)

    assert (fight.state.fighters["sora"].hands, fight.state.dropped) == (("katana",), ())
