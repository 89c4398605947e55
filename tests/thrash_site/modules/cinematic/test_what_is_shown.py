"""Cards and buttons say only what the module's rules will do."""

import re
from uuid import uuid4

import pytest
from django.urls import reverse

from combat import engine, services
from combat.engine.gm_actions import SetGauge
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.characters.factories import approved
from tests.combat.engine.dojo import Scene
from tests.combat.scenes import direct, do, in_order, set_value
from tests.thrash_site.modules.switching import switch

from .test_fights import ON, fire, foe, having, kick


@pytest.mark.parametrize(
    ("tier", "spend", "outcome"),
    [
        ("boss", fire(multiplier=1), "2–5 Grit"),
        ("boss", fire(multiplier=1, force=2), "6–15 Grit"),
        ("boss", {}, "1–2 Grit, or 7 damage if exceptional"),
        ("mook", {}, "out on a special hit"),
        ("mook", fire(chain=1), "out on any hit"),
    ],
)
def test_an_attack_says_what_it_does_to_this_target(tier, spend, outcome):
    scene = Scene(ON, ann=having(5), bo=foe(tier))

    assert scene.choice("ann", "attack:kick", spend=spend).outcome == outcome
    scene.do("ann", "kick", 1, spend=spend)
    assert engine.view(scene.state, engine.GM).exchange.outcome == outcome


def test_with_no_grit_left_it_is_just_damage():
    assert Scene(ON, bo=having(grit=0)).choice("ann", "attack:kick").outcome == ""


def test_a_defence_penalty_shows_only_where_it_applies():
    def conditions(scene):
        return engine.view(scene.state, engine.GM).fighter("bo").conditions

    boss = Scene(ON, bo=foe("boss")).do("ann", "kick", 1).do("bo", "defend", 5)
    roller = Scene(ON, bo={"moves": ["defensive-roll"]}).do("ann", "kick", 1).do("bo", "defensive-roll", 5)

    assert (boss.bo.defenses, conditions(boss)) == (1, ("Boss",))
    assert conditions(roller) == conditions(kick(Scene(ON), -1)) == ("Defence −2",)


@pytest.fixture
def fight(campaign, player, gm_client):
    """Sora, with 5 Fire, against a boss and a mook."""
    switch(campaign, "cinematic")
    for tier in ("boss", "mook"):
        gm_client.post(reverse("cinematic:enlist", args=[campaign.pk]), {"tier": tier, "once": uuid4()})
    npcs = [NpcPick(entry, 2, health_shown="bar") for entry in campaign.npcs.all()]
    plan = services.prepare(campaign=campaign, picks=[FighterPick(approved(player), 1)], npcs=npcs)
    fight = services.begin(encounter=plan, by=None, seed="fixed")
    in_order(fight, *fight.state.fighters)
    direct(fight, SetGauge(on="sora", gauge="fire", to=5))
    return fight


def key_of(fight, name):
    return fight.seats.get(name=name).key


def card(client, fight, key):
    return re.search(rf'<li id="card-{key}".*?</li>', client.get(fight.get_absolute_url()).text, re.S)[0]


def test_the_footer_of_a_multiplied_attack_promises_only_grit(fight, player_client):
    prompt = engine.action_for(fight.state, "sora", "attack:kick").prompt
    asked = {"prompt": prompt, "choice": "attack:kick", "on": key_of(fight, "Boss"), "spend-fire-multiplier": 1}

    drawer = player_client.get(reverse("combat:choice", args=[fight.campaign_id, fight.pk, "sora"]), asked).text

    footer = drawer.partition("drawer-foot")[2]
    assert ("2–5 Grit" in footer, "damage" in footer) == (True, False)


def test_a_mook_shows_no_health(fight, gm_client, campaign):
    assert "Health" not in card(gm_client, fight, key_of(fight, "Mook"))
    assert "Falls to one good hit" in card(gm_client, fight, key_of(fight, "Mook"))
    assert "<dt>Health</dt><dd>1</dd>" not in gm_client.get(reverse("combat:npcs", args=[campaign.pk])).text


def test_a_knocked_out_boss_has_exactly_no_health(fight, player_client):
    assert "≈100%" in card(player_client, fight, key_of(fight, "Boss"))

    set_value(fight, key_of(fight, "Boss"), "health", 0)

    assert "≈" not in card(player_client, fight, key_of(fight, "Boss"))


def test_the_defender_is_told_that_a_multiplied_attack_takes_only_grit(fight, gm_client):
    do(fight, "sora", "attack:kick", on=key_of(fight, "Boss"), spend=fire(multiplier=1))

    facts = re.search(r'class="clash-facts".*?</p>', gm_client.get(fight.get_absolute_url()).text, re.S)[0]

    assert ("2–5 Grit" in facts, "damage" in facts) == (True, False)
