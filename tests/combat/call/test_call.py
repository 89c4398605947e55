"""Who is called to a fight from the other pages, and with which words."""

import json
import re

from django.template import RequestContext, Template
from django.urls import reverse

from combat import services
from combat.engine import gm_actions
from combat.engine.bots import Bot
from combat.services.bots import hand_over
from tests.characters.factories import npc
from tests.combat.pages import url
from tests.combat.scenes import begun, direct, do, in_order


def call_to(client):
    return "".join(re.findall(r"<b>(.*?)</b>", client.get(reverse("call:now")).text))


def events_of(response):
    return {name: json.loads(data) for name, data in re.findall(r"event: (.*)\ndata: (.*)", response.text)}


def test_other_pages_can_point_to_the_live_fight(fight, player, rf):
    def strip(path):
        template = Template("{% load fights %}{% live_fight_call member %}")
        return template.render(RequestContext(rf.get(path), {"member": player})).strip()

    assert fight.get_absolute_url() in strip("/")
    assert strip(fight.get_absolute_url()) == ""

    services.end(encounter=fight, by=None)

    assert strip("/") == ""


def test_the_call_follows_the_fight(fight, player_client, other_player_client, gm_client, spectator_client):
    def calls():
        return list(map(call_to, (player_client, other_player_client, gm_client, spectator_client)))

    assert calls() == ["You’re up", "Your fight", "", ""]
    do(fight, "sora", "attack:kick")
    assert calls() == ["Your fight", "Answer now", "", ""]
    hand_over(encounter=fight, bots={"gorou": Bot()})
    assert calls() == ["Your fight", "Your fight", "", ""]
    services.end(encounter=fight, by=None)
    assert calls() == ["", "", "", ""]


def test_only_the_gm_is_called_for_a_hidden_npc(sora, campaign, player_client, gm_client):
    lurker = services.FighterPick(npc(campaign, name="Lurker"), 2, hidden=True)
    fight = in_order(begun(sora, [npc(campaign), lurker]), "lurker", "sora", "gorou")
    before = player_client.get(reverse("call:now")).text

    assert (call_to(gm_client), call_to(player_client)) == ("You’re up", "Your fight")
    assert "Lurker" not in before
    direct(fight, gm_actions.SetValue(on="lurker", value="health", to=3))
    assert player_client.get(reverse("call:now")).text == before

    do(fight, "lurker", "end-turn")
    assert (call_to(gm_client), call_to(player_client)) == ("", "You’re up")
    direct(fight, gm_actions.Hide(on="gorou"))
    assert call_to(player_client) == "Your fight"  # as on the fight's page, with no foe in sight


def test_a_stream_carries_the_call_but_not_for_the_fight_on_its_page(fight, player_client):
    sheets = player_client.get(reverse("characters:roster_stream", args=[fight.campaign_id]), {"site": ""})
    own = player_client.get(url("stream", fight), {"site": fight.pk})

    assert "You’re up" in events_of(sheets)["site"]["regions"]["call"]
    assert events_of(own)["site"]["regions"]["call"].strip() == ""


def test_someone_who_has_left_the_table_is_not_called(fight, player, player_client):
    player.delete()

    assert call_to(player_client) == ""
