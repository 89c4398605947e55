"""The side view's regions, as the pages and streams send them."""

import json
import re

from characters.art import poses_url
from combat import engine, services
from combat.big_screen.services import switch_on
from combat.engine import gm_actions
from combat.models import ScreenLink
from combat.screen import update_for
from combat.selectors import FightContext, moments_of, recent_moments
from combat.services import FighterPick
from combat.services.console.correcting import correct_die, typed_dice
from tests.characters.factories import npc
from tests.combat.pages import page, url
from tests.combat.scenes import begun, direct, do, in_order, knock_out, set_value
from thrash_site.live.render_cache import render_batch


def data(html, id="stage-cues"):
    return json.loads(re.search(rf'<script id="{id}" type="application/json">(.*?)</script>', html)[1])


def poses(html):
    return {cue["who"]: cue["pose"] for cue in data(html)["still"]}


def test_the_secret_boss_is_in_no_cue_and_neither_is_their_art(campaign, sora, gorou, client, player_client, gm_client):
    boss = npc(campaign, name="Nightshade")
    fight = in_order(begun(sora, gorou, FighterPick(boss, 2, hidden=True)), "sora", "nightshade", "gorou")
    switch_on(campaign=campaign)
    tv = ScreenLink.objects.get().get_absolute_url()
    do(fight, "sora", "attack:kick", on="gorou"), do(fight, "gorou", "take"), do(fight, "sora", "end-turn")
    art = data(page(gm_client, fight), "stage-cast")["cast"]["nightshade"]

    def sent():
        return page(player_client, fight), client.get(tv).text

    before = [(data(html), data(html, "stage-cast")) for html in sent()]
    do(fight, "nightshade", "use:jump")
    for amount in range(1, 5):
        set_value(fight, "nightshade", "super", amount)

    assert art["faint"]
    assert art["poses"] == poses_url(boss.look)
    assert poses(page(gm_client, fight))["nightshade"] == "jump"
    assert [(data(html), data(html, "stage-cast")) for html in sent()] == before
    for html in (*sent(), player_client.get(url("stream", fight)).text):
        assert "nightshade" not in html.lower()
        assert art["poses"].split("/")[3] not in html

    direct(fight, gm_actions.Hide(on="nightshade", hidden=False))
    assert all(art["poses"] in html and "nightshade" in poses(html) for html in sent())


def test_each_player_has_their_own_fighter_on_the_left(fight, player_client, other_player_client):
    def on_the_left(client):
        return [cue["who"] for cue in data(page(client, fight))["still"] if cue["x"] < 0]

    assert (on_the_left(player_client), on_the_left(other_player_client)) == (["sora"], ["gorou"])


def test_those_who_see_the_same_share_one_side_view(fight, gm, player):
    with render_batch():
        gms, players = (update_for(FightContext(member, fight).reload(), 0).regions for member in (gm, player))

    assert gms["stage-cues"] is players["stage-cues"]


def test_an_undo_stands_the_fallen_up_again(fight, player_client):
    knock_out(fight)
    assert poses(page(player_client, fight))["gorou"] == "out"

    services.undo(encounter=fight, by=None)

    assert poses(page(player_client, fight)) == {"sora": "chamber", "gorou": "stance"}


def test_a_stream_keeps_the_moments_that_a_new_page_would_read(fight):
    kept = {fight.campaign.topic: {}}

    def check():
        fight.refresh_from_db()
        with render_batch(kept):
            assert recent_moments(fight, engine.SPECTATOR, 4) == moments_of(fight, engine.SPECTATOR)[-4:]

    check()
    do(fight, "sora", "attack:kick", roll=2), do(fight, "gorou", "take"), check()
    services.undo(encounter=fight, by=None), check()
    do(fight, "gorou", "take"), check()
    correct_die(encounter=fight, die=typed_dice(fight)[0].id, face=9, by=None), check()
    do(fight, "sora", "end-turn"), check()
