import html
import re
from dataclasses import replace

from playwright.sync_api import expect

from campaigns.models import Campaign
from combat import engine
from combat.services import FighterPick
from tests.characters.factories import npc
from tests.combat.pages import open_choice, pad_of, page, url
from tests.combat.playing import at_the_fight, button
from tests.combat.scenes import begun, do, in_order, set_value
from tests.support.screens import assert_accessible


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def on_button(client, fight, choice):
    return words(re.search(rf'<button name="choice" value="{choice}".*?</button>', page(client, fight), re.S)[0])


def after(state, key, choice, die):
    """The exchange played out with that die, and nobody digging deep."""
    state = engine.with_destiny(state, dict.fromkeys(state.fighters, 0))
    return engine.apply(state, replace(engine.action_for(state, key, choice), dice={"roll": die}))


def test_an_attack_shows_how_many_of_the_hundred_die_pairs_land_it(fight, player_client):
    pairs = [(attack, block) for attack in range(1, 11) for block in range(1, 11)]
    rolled = {die: after(fight.state, "sora", "attack:kick", die)[0] for die in range(1, 11)}
    hits = sum(any(e.kind == "hit" for e in after(rolled[a], "gorou", "defend:block", b)[1]) for a, b in pairs)

    assert 0 < hits < 100
    assert on_button(player_client, fight, "attack:kick").endswith(f"Dmg 7 2 AP {hits}% to hit")


def test_an_answer_shows_its_chance_and_what_it_may_cost(fight, other_player_client):
    do(fight, "sora", "attack:kick", roll=7)

    ends = [after(fight.state, "gorou", "defend:block", die) for die in range(1, 11)]
    held = sum(all(event.kind != "hit" for event in events) for _, events in ends)
    lost = [fight.state.fighters["gorou"].health - state.fighters["gorou"].health for state, _ in ends]
    shown = on_button(other_player_client, fight, "defend:block")
    assert shown.endswith(f"Take {min(lost)}–{max(lost)} {10 * held}% to hold")


def test_a_blow_that_could_end_it_says_so(fight, player_client):
    set_value(fight, "gorou", "health", 2)

    assert re.search(r"K\.O\. (\d+)% \1% to hit", on_button(player_client, fight, "attack:kick"))


def test_the_drawer_follows_the_destiny_that_goes_with_the_roll(fight, player_client):
    form = pad_of(player_client, fight, "sora")

    plain, dug = (words(open_choice(player_client, form, choice="attack:kick", dig=dig).text) for dig in (0, 2))

    assert "Odds28% to hit through their best free defence, a block (7 in 25)" in plain
    assert "Odds64% to hit" in dug


def test_digging_deep_shows_the_least_destiny_that_turns_it(fight, other_player_client):
    do(fight, "sora", "attack:kick", roll=8)
    do(fight, "gorou", "defend:block", roll=3)  # 19 against 16

    assert "2 Destiny Take 0 The least that turns it" in on_button(other_player_client, fight, "dig")


def test_a_veiled_foe_gives_nothing_away(sora, campaign, player_client, gm_client):
    fight = in_order(begun(sora, FighterPick(npc(campaign), 2, health_shown="none")), "sora", "gorou")

    assert "%" not in on_button(player_client, fight, "attack:kick")
    assert "attack:kick" not in player_client.get(url("odds", fight, "sora"), {"aim": "gorou"}).json()
    assert "% to hit" in on_button(gm_client, fight, "attack:kick")


def test_the_gm_switches_odds_off_in_mid_fight(fight, campaign, player_client):
    hidden = campaign.options.model_copy(update={"hide_odds": True})
    Campaign.objects.filter(pk=campaign.pk).update(stored_options=hidden.model_dump(mode="json"))

    assert "%" not in on_button(player_client, fight, "attack:kick")
    assert "Odds" not in open_choice(player_client, pad_of(player_client, fight, "sora"), choice="attack:kick").text
    assert player_client.get(url("odds", fight, "sora")).json() == {}


def test_the_odds_follow_the_target_that_is_picked(screens, sora, gorou, campaign, player):
    twin = npc(campaign, sora.build, name="Twin")
    fight = in_order(begun(sora, [gorou, twin]), "sora", "gorou", "twin")
    phone = at_the_fight(screens.phone(player.user), fight)
    chance = button(phone, "attack:kick").locator(".chance")

    phone.get_by_role("radio", name="Gorou").check()
    expect(chance).to_have_text("28% to hit")
    phone.get_by_role("radio", name="Twin").check()
    expect(chance).to_have_text("55% to hit")

    set_value(fight, "twin", "health", 1)  # a pushed pad does not bring back the odds against the other target
    expect(button(phone, "attack:kick")).to_contain_text("K.O. 55%")
    assert_accessible(phone)
