from uuid import UUID
from xml.etree import ElementTree

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Binned
from combat import services
from combat.backdrops import BACKDROPS, backdrop_for
from combat.floor.stages import stages
from combat.models import Encounter
from combat.services import FighterPick
from tests.combat.pages import url
from tests.combat.playing import at_the_fight
from tests.combat.scenes import begun
from tests.combat.test_set_up import SetUp
from tests.support.screens import assert_accessible
from tests.thrash_site.hub.transfer.luggage import exported, imported
from thrash_site.hub.bin.services import restore


@pytest.mark.parametrize("backdrop", BACKDROPS.values(), ids=BACKDROPS)
def test_each_layer_is_small_whole_and_kept_for_good(client, backdrop):
    for layer in backdrop.layers:
        response = client.get(layer.url)
        svg = b"".join(response)
        parts = list(ElementTree.fromstring(svg).iter())
        ids = {f"#{part.get('id')}" for part in parts}
        values = {value.removeprefix("url(").removesuffix(")") for part in parts for value in part.attrib.values()}
        used = {part.get("href") for part in parts} | {each for each in values if f"url({each})" in svg.decode()}

        assert "immutable" in response["Cache-Control"]
        assert len(svg) < 12_000
        assert parts[0].get("viewBox") == "0 0 2400 900"
        assert used - {None} <= ids
        assert b"filter" not in svg


def test_the_gms_choice_beats_the_stage_which_beats_the_default():
    fight = UUID(int=8)

    assert [backdrop_for(fight, chosen="", stage=id).name for id in stages()] == [s.name for s in stages().values()]
    assert backdrop_for(fight, chosen="temple", stage="dojo").id == "temple"
    assert backdrop_for(fight, chosen="long-gone", stage="dojo").id == "dojo"
    assert {backdrop_for(UUID(int=n), chosen="", stage="").id for n in range(20)} == set(BACKDROPS)


def test_the_choice_outlasts_editing_the_bin_and_an_export(gm, gm_client, campaign, sora, gorou):
    tab = SetUp(gm_client, reverse("combat:new", args=[campaign.pk]))
    tab.put(gorou, 2)
    assert "Pick one of the backdrops." in tab.press("save", backdrop="moon").text
    tab.press("save", backdrop="bamboo")
    plan = Encounter.objects.get()

    SetUp(gm_client, plan.get_absolute_url()).press("save", stage="docks")
    services.discard(encounter=plan)
    restore(binned=Binned.objects.get())
    imported(exported(campaign), gm.user)

    assert [each.backdrop.id for each in Encounter.objects.all()] == ["bamboo", "bamboo"]


def test_an_undo_leaves_the_backdrop_and_automatic_gives_it_back_to_the_stage(gm, gm_client, campaign, sora, gorou):
    plan = services.prepare(campaign=campaign, picks=[FighterPick(sora, 1), FighterPick(gorou, 2)], stage="ring")
    fight = services.roll_initiative_for_all(encounter=services.begin(encounter=plan, by=None), by=None, after_round=0)

    gm_client.post(url("backdrop", fight), {"backdrop": "alley"})
    assert gm_client.post(url("backdrop", fight), {"backdrop": "moon"}).status_code == 422
    assert services.undo(encounter=fight, by=gm.user).backdrop.id == "alley"

    gm_client.post(url("backdrop", fight), {"backdrop": ""})
    assert Encounter.objects.get().backdrop.id == "ring"


def test_the_gm_changes_it_in_mid_fight_and_the_replay_has_it(screens, gm, sora, gorou):
    fight = begun(sora, gorou)
    laptop = at_the_fight(screens.laptop(gm.user), fight)

    laptop.locator("#gm-more summary").click()
    laptop.get_by_role("button", name="Change the backdrop").click()
    laptop.get_by_label("The Foundry").check()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Use this backdrop").click()

    expect(laptop.get_by_role("dialog")).to_be_hidden()
    expect(laptop.locator('#stage img[src*="/foundry/"]')).to_have_count(3)
    services.end(encounter=fight, by=None)
    laptop.goto(url("replay", fight))
    expect(laptop.locator('#stage img[src*="/foundry/"]')).to_have_count(3)
