"""Roster NPCs, copied into fights."""

from uuid import uuid4

import pytest

from campaigns.errors import Refused
from combat import engine, services
from combat.roster import services as roster
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.characters.factories import npc
from tests.combat.roster.desk import on_roster, url
from tests.combat.scenes import do, in_order

THUGS = [f"thug-{n}" for n in range(1, 6)]


@pytest.fixture
def thug(campaign):
    return on_roster(campaign, "big-bruiser", name="Thug", notes="Owes Sora money")


def planned(heroes, *npcs):
    return services.prepare(campaign=heroes[0].campaign, picks=[FighterPick(hero, 1) for hero in heroes], npcs=npcs)


def begun(heroes, *npcs):
    return services.begin(encounter=planned(heroes, *npcs), by=None, seed="a fixed seed")


def test_five_thugs_have_their_own_numbers_health_and_turns(sora, thug):
    fight = in_order(begun([sora], NpcPick(thug, 2, count=5)), *THUGS, "sora")
    assert [fight.state.fighters[key].name for key in THUGS] == [f"Thug {n}" for n in range(1, 6)]

    turns = []
    while (key := fight.state.turn) != "sora":
        turns.append(key)
        do(fight, key, "end-turn")
    assert sorted(turns) == THUGS

    do(fight, "sora", "attack:kick", roll=1, on="thug-3")
    do(fight, "thug-3", "take")
    assert [fight.state.fighters[key].health for key in THUGS] == [30, 30, 23, 30, 30]


def test_a_squad_has_the_ap_to_attack_each_players_fighter(campaign, sora, gorou):
    heroes = [sora, gorou, npc(campaign, name="Ally")]
    fight = begun(heroes, NpcPick(on_roster(campaign, "thug-minions", level=0), 2))
    assert fight.state.entrant("thug-gang-1").allotment == 4


def test_a_plan_follows_the_roster_and_a_begun_fight_keeps_its_own_copy(sora, thug):
    plan = planned([sora], NpcPick(thug, 2))
    roster.change_npc(entry=thug, npc=thug.npc.model_copy(update={"health": 77}), notes="", seen=thug.revision)
    with pytest.raises(Refused, match="is prepared with Thug"):
        roster.delete_npc(entry=thug)

    fight = services.begin(encounter=plan, by=None)
    roster.delete_npc(entry=thug)
    fight = services.end(encounter=fight, by=None)
    assert fight.state.fighters["thug-1"].health == 77


def test_another_campaigns_npc_and_too_great_a_crowd_are_refused(sora, thug, other_campaign):
    with pytest.raises(Refused, match="not on this campaign's roster"):
        planned([sora], NpcPick(on_roster(other_campaign), 2))
    with pytest.raises(Refused, match="at most 60"):
        planned([sora], NpcPick(thug, 2, count=60))


def test_a_plan_opens_again_as_it_was_saved(gm_client, campaign, sora, thug):
    picks = {f"npc-side-{thug.pk}": 3, f"npc-count-{thug.pk}": 4, f"npc-shown-{thug.pk}": "hidden"}
    gm_client.post(url("new", campaign), {"once": uuid4(), "do": "save", "sides": 3, f"side-{sora.pk}": 1} | picks)
    form = gm_client.get(campaign.encounters.get().get_absolute_url()).context["form"]
    assert {name: form[name].value() for name in picks} == picks


def test_players_see_neither_the_notes_nor_a_hidden_copy(player_client, campaign, sora, thug):
    lurker = on_roster(campaign, "ninja", name="Lurker")
    fight = begun([sora], NpcPick(thug, 2, count=2), NpcPick(lurker, 2, hidden=True))
    assert len(engine.view(fight.state, engine.GM).fighters) == 4
    sent = player_client.get(fight.get_absolute_url()).text
    assert "Thug 2" in sent
    assert not [text for text in ("Owes Sora", "lurker", "Lurker", "Ham Fist", str(thug.pk)) if text in sent]
