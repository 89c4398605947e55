"""Whole fights, played at random through nothing but the forms that the pages draw."""

import json
from random import Random

import pytest

from campaigns.rulebook import Options
from characters.rules.ready import quick_start, quick_starts
from characters.services import vitals
from combat import engine
from tests.characters.factories import approved, npc
from tests.combat.pages import Forms, open_choice, page, send, url
from tests.combat.scenes import begun, destiny, orders, waited_on

TABLES = [Options(), Options(weapons=True, hidden_totals=True), Options(ultimates=True, static_initiative=True)]


def pushed_pad(client, fight, key):
    update = json.loads(client.get(url("stream", fight), {"after": client.after}).text.split("\n")[1][len("data: ") :])
    client.after = update["after"]
    return Forms(update["regions"]["pads"]).having("data-fighter", key)


def fiddle(random, form):
    """Something chosen in a few of its inputs."""
    changes = {}
    for control in form.inputs:
        if control["type"] == "number" and random.random() < 0.3:
            changes[control["name"]] = random.randint(int(control["min"]), int(control["max"]))
        elif control["type"] in ("radio", "checkbox") and random.random() < 0.3:
            changes[control["name"]] = control.get("value", "on")
    return changes


def take_a_step(random, client, form):
    offered = form.values("choice")
    choice = random.choice(offered + [each for each in offered if each.startswith(("attack", "take"))] * 3)
    if random.random() < 0.25:
        (opened,) = Forms(open_choice(client, form, choice=choice).text).all
        changes = fiddle(random, opened)
        (previewed,) = Forms(open_choice(client, opened, **changes).text).all
        if any("primary" in button["class"] for button in previewed.buttons):
            return send(client, opened, **changes)
    return send(client, form, choice=choice, **fiddle(random, form))


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_every_choice_is_drawn_and_every_drawn_choice_is_accepted(
    seed, campaign, player, other_player, player_client, other_player_client, gm_client
):
    random = Random(seed)
    campaign.options = TABLES[seed]
    campaign.save()
    builds = [quick_start(each.id, campaign.rulebook, 1) for each in random.sample(quick_starts(campaign.rulebook), 3)]
    ana, bo = approved(player, builds[0], name="Ana"), approved(other_player, builds[1], name="Bo")
    cy = npc(campaign, builds[2], name="Cy")
    for fighter in (ana, bo, cy):
        vitals.set_vitals(fighter=fighter, health=14, ki=fighter.ki)  # to keep it short
    fight = begun(ana, bo, cy, seed=str(seed))
    orders(fight, "ana", own_dice=True)
    clients = {"ana": player_client, "bo": other_player_client, "cy": gm_client}
    for client in clients.values():
        client.after = page(client, fight).split('data-live-after="')[1].split('"')[0]

    while waiting := waited_on(fight):
        key = random.choice(sorted(waiting))
        form = pushed_pad(clients[key], fight, key)
        drawn = {*form.values("choice"), *(button["data-open"] for button in form.buttons if "data-open" in button)}
        idle = set() if fight.state.fighters[key].defenses else {"use:defense-reset"}
        assert drawn == {choice.id for choice in engine.choices(fight.state, key, add_ons=False)} - idle
        response = take_a_step(random, clients[key], form)
        assert response.status_code == 204, response.headers["HX-Trigger"]
        assert fight.version < 1000

    assert 'id="finale"' in page(player_client, fight)
    for key, fighter in (("ana", ana), ("bo", bo)):
        fighter.refresh_from_db()
        assert (fighter.health, destiny(fighter)) == (
            fight.state.fighters[key].health,
            fight.state.fighters[key].destiny,
        )
