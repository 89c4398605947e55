import secrets
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from campaigns.errors import Refused
from characters.models import Fighter
from characters.services import vitals
from combat import services
from combat.models import Encounter
from combat.services import FighterPick, preparing
from tests.characters.factories import approved, draft, npc
from tests.combat.pages import Forms, url
from tests.combat.scenes import begun


class SetUp:
    """An open tab on the set-up page."""

    def __init__(self, client, address):
        self.client, self.address = client, address
        self.read(client.get(address))

    def read(self, response):
        self.response = response
        if response.status_code != 302:
            self.fields = Forms(response.text).having("class", "stack").fields
        return response

    def put(self, fighter, side):
        self.fields[f"side-{fighter.pk}"] = str(side)

    def press(self, button, **typed):
        return self.read(self.client.post(self.address, self.fields | typed | {"do": button}))


@pytest.fixture
def tab(gm_client, campaign, sora, gorou):
    return SetUp(gm_client, reverse("combat:new", args=[campaign.pk]))


def test_gwen_picks_sides_and_begins(tab, sora, gorou):
    vitals.set_vitals(fighter=sora, health=20, ki=3)
    tab.put(gorou, 2)

    response = tab.press("begin")

    fight = Encounter.objects.get()
    assert response.url == url("fight", fight)
    assert (fight.status, fight.session, fight.billing) == ("live", 1, "Sora vs Gorou")
    mine = fight.state.fighters["sora"]
    assert (mine.health, mine.ki, mine.destiny) == (20, 3, 5)


def test_a_double_tap_begins_one_fight(tab, gorou):
    tab.put(gorou, 2)

    first, second = tab.press("begin"), tab.press("begin")

    assert first.url == second.url
    assert Encounter.objects.get().version == 1


def test_picks_that_were_changed_after_back_are_not_taken_for_a_double_tap(tab, gorou):
    tab.put(gorou, 2)
    tab.press("save", name="First")

    tab.press("save", name="Second")
    tab.press("save", name="Second")

    assert sorted(Encounter.objects.values_list("name", flat=True)) == ["First", "Second"]


def test_the_fields_of_release_0_1_0_are_accepted(gm_client, campaign, sora, gorou):
    fields = {"once": uuid4(), "do": "save", "sides": 3, "name": "Old", "audience": "on", "stage": "dojo"}
    fields |= {f"side-{sora.pk}": 3, f"shown-{sora.pk}": "bar", f"bot-{sora.pk}": "champion:grappler"}
    fields |= {f"side-{gorou.pk}": "", f"shown-{gorou.pk}": "exact", f"bot-{gorou.pk}": "person"}

    gm_client.post(reverse("combat:new", args=[campaign.pk]), fields)

    plan = Encounter.objects.get()
    assert (plan.name, plan.audience, plan.layout.stage) == ("Old", True, "dojo")
    seats = [(seat.name, seat.side, seat.health_shown, seat.bot.strength) for seat in plan.seats.all()]
    assert seats == [("Sora", 3, "bar", "champion")]


def test_a_wrong_field_of_one_who_is_out_is_named(tab, gorou):
    response = tab.press("begin", **{f"side-{gorou.pk}": "9"})

    assert response.status_code == 422
    assert "<strong>Gorou</strong>" in response.text


def test_an_opponent_is_made_without_losing_the_picks(tab, gorou):
    tab.press("side")
    tab.put(gorou, 2)

    tab.press("opponent", name="On the roof", **{"opponent-name": "Iron Kettle", "opponent-level": "3"})
    tab.press("begin")

    kettle, fight = Fighter.objects.get(is_npc=True), Encounter.objects.get()
    assert kettle.build.power_level == 3
    assert (fight.name, fight.billing) == ("On the roof", "Sora vs Gorou vs Iron Kettle")


def test_a_saved_fight_is_secret_until_it_begins(tab, gorou, gm_client, player_client, campaign):
    tab.put(gorou, 2)
    tab.press("save", name="The ambush")
    plan, board = Encounter.objects.get(), reverse("combat:fights", args=[campaign.pk])

    assert "The ambush" in gm_client.get(board).text
    assert "The ambush" not in player_client.get(board).text
    assert player_client.get(url("fight", plan)).status_code == 404

    gm_client.post(url("begin", plan))

    assert "The ambush" in player_client.get(board).text


def test_a_saved_fight_can_be_changed_and_discarded(gm_client, campaign, sora, gorou):
    boss = npc(campaign, name="Boss")
    plan = services.prepare(campaign=campaign, picks=[FighterPick(sora, 1), FighterPick(boss, 3, hidden=True)])
    tab = SetUp(gm_client, plan.get_absolute_url())
    tab.put(gorou, 1)

    tab.press("save")

    seats = {(seat.name, seat.side, seat.hidden) for seat in plan.seats.all()}
    assert seats == {("Sora", 1, False), ("Gorou", 1, False), ("Boss", 3, True)}
    gm_client.post(url("discard", plan))
    assert not Encounter.objects.exists()


def test_one_side_is_no_fight_and_nothing_is_saved(tab):
    response = tab.press("begin", name="Keep me")

    assert "at least two sides" in response.text
    assert tab.fields["name"] == "Keep me"
    assert not Encounter.objects.exists()


def test_a_knocked_out_fighter_is_restored_from_the_same_page(tab, gorou):
    vitals.set_vitals(fighter=gorou, health=0, ki=0)
    tab.put(gorou, 2)

    assert "Gorou has no Health left" in tab.press("begin").text
    tab.press("restore")
    assert tab.press("begin").status_code == 302


@pytest.mark.parametrize("button", ["begin", "opponent"])
@pytest.mark.parametrize("name", ["name", "sides", "once"])
@pytest.mark.parametrize("junk", ["\0", "9" * 5000])
def test_junk_gets_an_error(tab, gorou, button, name, junk):
    tab.put(gorou, 2)

    assert tab.press(button, **{name: junk}).status_code == 422


def test_a_fighter_is_in_one_live_fight_at_most(fight, sora, campaign):
    with pytest.raises(Refused, match="Sora is in another fight"):
        begun(sora, npc(campaign))

    with pytest.raises(IntegrityError, match="one_live_fight_per_fighter"), transaction.atomic():
        sora.seats.update(is_live=True)


def test_only_this_campaigns_approved_fighters_can_be_picked(campaign, player, outsider):
    for stranger in (draft(player), approved(outsider)):
        with pytest.raises(Refused, match="not an approved fighter of this campaign"):
            services.prepare(campaign=campaign, picks=[FighterPick(stranger, 1)])


def test_namesakes_are_told_apart(campaign, gorou):
    assert begun(gorou, npc(campaign)).billing == "Gorou vs Gorou 2"


def test_each_fight_draws_a_seed_of_its_own(sora, gorou, monkeypatch):
    monkeypatch.setattr(preparing, "secrets", secrets)  # the suite loads the dice
    seeds = set()
    for _ in range(2):
        fight = begun(sora, gorou, seed=None)
        seeds.add(fight.setup.seed)
        services.end(encounter=fight, by=None)

    assert [len(seed) for seed in seeds] == [64, 64]
