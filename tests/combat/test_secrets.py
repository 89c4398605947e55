"""What a player may not know is in no byte sent to them."""

import re

import pytest
from django.urls import reverse

from campaigns.rulebook import Options
from combat import services
from combat.services import FighterPick
from tests.characters.factories import npc
from tests.combat.pages import open_choice, pad_of, page, send, url
from tests.combat.scenes import begun, do, in_order, set_value, waited_on


def all_sent_to(client, fight):
    lists = [reverse(name, args=[fight.campaign_id]) for name in ("combat:fights", "combat:fights_stream")]
    pages = [url(name, fight) for name in ("fight", "stream", "log")]
    return "".join(client.get(address).text for address in lists + pages)


@pytest.fixture
def boss(campaign):
    return npc(campaign, name="Nightshade")


def test_a_hidden_fighter_is_in_nothing_until_they_attack(sora, gorou, boss, player_client, gm_client):
    fight = in_order(begun(sora, gorou, FighterPick(boss, 2, hidden=True)), "nightshade", "sora", "gorou")
    set_value(fight, "nightshade", "super", 9)
    services.undo(encounter=fight, by=None)
    assert waited_on(fight) == {"nightshade": "turn"}
    refusal = send(player_client, pad_of(player_client, fight, "sora"), choice="attack:kick")

    sent = all_sent_to(player_client, fight) + refusal.headers["HX-Trigger"]

    assert "nightshade" not in sent.lower()
    assert str(boss.pk) not in sent
    assert "Waiting for <b>the GM" in sent
    assert "Nightshade" in all_sent_to(gm_client, fight)
    for route in ("choice", "orders", "portrait"):
        assert player_client.get(url(route, fight, "nightshade")).status_code == 404

    do(fight, "nightshade", "attack:punch")
    assert "Nightshade attacks you" in page(player_client, fight)


def test_a_secret_step_changes_nothing_that_is_pushed_to_a_player(sora, gorou, boss, player_client):
    fight = in_order(begun(sora, gorou, FighterPick(boss, 2, hidden=True)), "sora", "gorou")
    before = player_client.get(url("stream", fight)).text

    set_value(fight, "nightshade", "super", 9)

    assert player_client.get(url("stream", fight)).text == before


@pytest.mark.parametrize("shown", ["bar", "none"])
def test_hidden_health_is_in_nothing(sora, boss, player_client, gm_client, shown):
    fight = begun(sora, FighterPick(boss, 2, health_shown=shown))
    set_value(fight, "sora", "initiative", 99)
    duel = open_choice(player_client, pad_of(player_client, fight, "sora"), choice="duel").text
    do(fight, "sora", "attack:kick")
    do(fight, "nightshade", "take")
    exact = re.compile(r"(?<![\w.#/-])(44|51)(?![\w.-])")

    def words(html):
        return re.sub(r'd=\\?"[^"]*"|[xy]=\\?"\d+', "", html)  # the emblems' shapes are full of numbers

    assert not exact.search(words(all_sent_to(player_client, fight) + duel))
    assert exact.search(words(all_sent_to(gm_client, fight)))


def test_a_hidden_total_is_not_sent_to_the_target(campaign, sora, gorou, player_client, other_player_client):
    campaign.options = Options(hidden_totals=True)
    campaign.save()
    fight = in_order(begun(sora, gorou), "sora", "gorou")

    do(fight, "sora", "attack:kick", roll=8)

    assert "typed 8" in all_sent_to(player_client, fight)
    assert "typed 8" not in all_sent_to(other_player_client, fight)
    assert "The total is not known yet" in page(other_player_client, fight)
