"""A place on the map belongs to its fighter, however the plan is saved again."""

from uuid import uuid4

import pytest

from combat import services
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.combat.floor.stagehands import begin, change, planned
from tests.combat.roster.desk import on_roster


def places_by_name(fight):
    fight.refresh_from_db()
    return {fighter.name: fighter.at for fighter in fight.state.fighters.values()}


@pytest.mark.parametrize("shown", ["hidden", "exact"])
def test_hidden_copies_keep_their_places_through_the_change_page(gm_client, campaign, sora, shown):
    ninja = on_roster(campaign, name="Ninja")
    plan = planned(sora, npcs=[NpcPick(ninja, 2, count=2, hidden=True)])
    for seat, at in zip(plan.seats.filter(npc=ninja), [(0, 6), (0, 0)], strict=True):
        change(plan, "move", seat.key, at)
    picks = {
        f"side-{sora.pk}": 1,
        f"npc-side-{ninja.pk}": 2,
        f"npc-count-{ninja.pk}": 3,
        f"npc-shown-{ninja.pk}": shown,
    }

    for pressed in ("save", "begin"):
        gm_client.post(plan.get_absolute_url(), {"once": uuid4(), "do": pressed, "sides": 2, "stage": "dojo"} | picks)

    assert [places_by_name(plan)[name] for name in ("Ninja 1", "Ninja 2")] == [(0, 6), (0, 0)]


def test_nobody_inherits_the_place_of_an_npc_who_was_taken_out(campaign, sora):
    first, second = (on_roster(campaign, name=name) for name in ("Волк", "Лиса"))  # both have keys such as "npc-1"
    plan = planned(sora, npcs=[NpcPick(first, 2), NpcPick(second, 2)])
    for seat, at in zip(plan.seats.exclude(npc=None), [(0, 6), (0, 0)], strict=True):
        change(plan, "move", seat.key, at)

    services.prepare(
        campaign=campaign, picks=[FighterPick(sora, 1)], npcs=[NpcPick(second, 2)], stage="dojo", replacing=plan
    )

    assert places_by_name(begin(plan))["Лиса"] == (0, 0)
