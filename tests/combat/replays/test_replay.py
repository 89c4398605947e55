import re

import pytest

from combat import engine, services
from combat.engine import gm_actions as gm
from combat.services import FighterPick
from tests.characters.factories import npc
from tests.combat.console.desk import correct, rule, undo
from tests.combat.pages import url
from tests.combat.scenes import begun, direct, do, in_order, knock_out, set_value


def frames_of(client, fight):
    count = client.get(url("replay", fight)).context["frames"]
    return [client.get(url("replay_frame", fight, number)).text for number in range(1, count + 1)]


def highlights_of(client, fight):
    return {each.kind: each for each in client.get(url("replay", fight)).context["highlights"]}


def test_a_replay_runs_from_the_splash_to_the_knock_out_without_the_rules(player_client, fight, monkeypatch):
    do(fight, "sora", "attack:punch", roll=3)
    undo(fight)
    knock_out(fight)
    monkeypatch.setattr(engine, "apply", None)
    monkeypatch.setattr(engine, "choices", None)

    frames = frames_of(player_client, fight)

    assert "versus-scene" in frames[0]
    assert "Sora goes for Gorou with Kick" in frames[-2]
    assert "Sora wins in round 1" in frames[-1]
    assert "Punch" not in "".join(frames)
    assert player_client.get(url("replay_frame", fight, len(frames) + 1)).status_code == 404


@pytest.mark.parametrize(("at", "number"), [("2", 2), ("soon", 1), ("9" * 30, 6)])
def test_a_link_opens_at_its_moment(player_client, fight, at, number):
    knock_out(fight)

    assert player_client.get(url("replay", fight), {"at": at}).context["number"] == number


def test_a_fight_that_is_still_on_has_no_replay(player_client, fight):
    assert player_client.get(url("replay", fight)).url == fight.get_absolute_url()
    assert player_client.get(url("replay_frame", fight, 1)).status_code == 404


def test_only_the_corrected_dice_are_replayed(gm_client, fight):
    do(fight, "sora", "attack:kick", roll=9)
    do(fight, "gorou", "defend:block", roll=1)
    do(fight, "gorou", "pass")
    rule(gm_client, fight, "gorou", destiny=9, ki=3)
    correct(gm_client, fight, "sora", 8)
    correct(gm_client, fight, "gorou", 10)
    do(fight, "sora", "pass")
    services.end(encounter=fight, by=None)

    told = re.findall(r'<p class="line \w+">([^<]*)', "".join(frames_of(gm_client, fight)))

    assert [line.strip()[:34] for line in told if re.search("Kick|Block|Sora.*turn", line)] == [
        "Sora&#x27;s turn, with 3 AP.",
        "Sora goes for Gorou with Kick: 19.",
        "Gorou answers with Block: 23.",
        "Gorou blocks Kick.",
    ]


def test_highlights_point_at_their_moments(player_client, fight):
    set_value(fight, "sora", "health", 9)
    knock_out(fight)

    found, frames = highlights_of(player_client, fight), frames_of(player_client, fight)

    assert (found["comeback"].figure, found["hit"].figure) == ("From 25%", "7 damage")
    assert "The GM sets Sora&#x27;s Health from 36 to 9" in frames[found["comeback"].at]
    assert "Gorou for 7!" in frames[found["hit"].at]
    assert "combo" not in found


def test_leading_all_the_way_is_no_comeback(player_client, fight):
    knock_out(fight)

    assert "comeback" not in highlights_of(player_client, fight)


def test_a_player_cannot_tell_that_a_replay_had_secrets(gm_client, player_client, campaign, sora, gorou):
    boss = npc(campaign, name="Nightshade")

    def replayed(*more):
        fight = in_order(begun(sora, FighterPick(gorou, 2), *more), "sora", "gorou")
        if more:
            set_value(fight, "nightshade", "health", 17)
        do(fight, "sora", "attack:kick", roll=5)
        if more:
            direct(fight, gm.GrantSuper(on="nightshade", amount=1, reason="lurking"))
        do(fight, "gorou", "take")
        services.end(encounter=fight, by=None, winner="1")
        services.restore_after_fights(campaign=campaign)
        sent = player_client.get(url("replay", fight)).text + "".join(frames_of(player_client, fight))
        return fight, re.sub(rf"{fight.pk}(-\w{{32}})?|(X-CSRFToken|csrfmiddlewaretoken|backdrops)[^>]*", "", sent)

    (_, plain), (fight, plotted) = replayed(), replayed(FighterPick(boss, 2, hidden=True))

    assert plotted == plain
    assert "Nightshade" in gm_client.get(url("replay", fight)).text


@pytest.mark.parametrize(("shown", "heights"), [("bar", {100, 90}), ("none", None)])
def test_the_chart_knows_no_more_of_health_than_the_bar_did(player_client, campaign, sora, shown, heights):
    fight = in_order(begun(sora, FighterPick(npc(campaign), 2, health_shown=shown)), "sora")
    do(fight, "sora", "attack:kick", roll=5)
    do(fight, "gorou", "take")
    services.end(encounter=fight, by=None)

    series = player_client.get(url("replay", fight)).context["chart"].series

    assert {each.label: {y for _, y in each.points} for each in series}.get("Gorou") == heights
    assert not re.search(r"Health left|>44<|>51<", "".join(frames_of(player_client, fight)))
