"""A player cannot tell a fight with secrets from the same fight without them."""

import re

import pytest
from django.urls import reverse

from characters.models import Fighter, Portrait
from combat import engine, services
from combat.floor.stages import stages
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.characters.factories import npc
from tests.combat.console.desk import bring_in, correct, press, rule, undo
from tests.combat.pages import HTMX, open_choice, pad_of, page, send, url
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun, do, in_order, orders, set_value


def whole(response):
    return f"{response.status_code} {response.headers.get('HX-Trigger', '')} {response.text}"


def everything(client, fight, fighter):
    """Every page, stream, drawer and refusal that the player of `fighter` can get, without what differs each time."""
    lists = ["hub:campaign", "hub:campaign_stream", "combat:fights", "combat:fights_stream"]
    lists += ["characters:roster", "characters:roster_stream"]
    addresses = [reverse("hub:home"), *(reverse(name, args=[fight.campaign_id]) for name in lists)]
    addresses += [fighter.get_absolute_url(), reverse("characters:ledger", args=[fight.campaign_id, fighter.pk])]
    addresses += [*(url(name, fight) for name in ("fight", "stream", "log")), url("orders", fight, "sora")]
    responses = [client.get(address) for address in addresses]
    assert {response.status_code for response in responses} == {200}
    pad = pad_of(client, fight, "sora")
    for choice in engine.choices(fight.state, "sora", add_ons=False):
        responses.append(open_choice(client, pad, choice=choice.id))
    responses += [send(client, pad, choice="attack:kick", on="ghost"), send(client, pad, choice="stand")]
    return re.sub(r'(X-CSRFToken|csrfmiddlewaretoken|name="once")[^>]*', "", "\n".join(map(whole, responses)))


@pytest.fixture
def boss(campaign):
    boss = npc(campaign, name="Nightshade")
    Portrait.objects.create(fighter=boss, webp=b"a face")
    Fighter.objects.filter(pk=boss.pk).update(portrait_version=1)
    return boss


@pytest.mark.parametrize("stage", ["", next(iter(stages()))])
def test_not_a_byte_changes_while_the_gm_plots(gm_client, player_client, campaign, sora, gorou, boss, stage):
    plan = services.prepare(campaign=campaign, picks=[FighterPick(sora, 1), FighterPick(gorou, 2)], stage=stage)
    fight, ninja = in_order(services.begin(encounter=plan, by=None), "sora", "gorou"), on_roster(campaign, name="Ninja")
    before = everything(player_client, fight, sora)

    bring_in(gm_client, fight, boss, shown="hidden", side=3)
    bring_in(gm_client, fight, ninja, shown="hidden-none", count=5)
    press(gm_client, "grant_super", fight, "nightshade")
    rule(gm_client, fight, "nightshade", health=40, destiny=7, modifier="Cloaked", put_on=["prone"], initiative=99)
    rule(gm_client, fight, "nightshade", leave="on")
    undo(fight)

    assert (len(fight.state.fighters), fight.state.fighters["nightshade"].destiny) == (8, 7)
    assert everything(player_client, fight, sora) == before


def test_a_boss_who_takes_turns_in_hiding_is_in_nothing(gm_client, player_client, sora, gorou, boss):
    fight = begun(sora, gorou, FighterPick(boss, 2, hidden=True))
    do(fight, "sora", "initiative", roll=6), do(fight, "gorou", "initiative", roll=1)
    set_value(fight, "nightshade", "initiative", 99)
    orders(fight, "nightshade")
    sent = everything(player_client, fight, sora)
    while fight.state.turn != "sora":
        do(fight, fight.state.turn, "end-turn")
    do(fight, "sora", "attack:kick", roll=2, dig=1)
    correct(gm_client, fight, "sora", 3)
    sent += everything(player_client, fight, sora)
    services.end(encounter=fight, by=None, winner="2")
    sent += "".join(player_client.get(url(name, fight)).text for name in ("fight", "stream", "log"))

    assert "Digging deep (Sora vs Gorou)" in sent
    assert "nightshade" not in sent.lower()
    assert str(boss.pk) not in sent


def test_asking_for_the_boss_is_like_asking_for_nobody(player_client, sora, gorou, boss):
    fight = in_order(begun(sora, gorou, FighterPick(boss, 2, hidden=True)), "sora", "gorou")
    pad = pad_of(player_client, fight, "sora")

    def answers(key):
        routes = ("choice", "orders", "portrait", "ruling")
        replies = [player_client.get(url(route, fight, key), headers=HTMX) for route in routes]
        replies += [player_client.post(url(route, fight, key), headers=HTMX) for route in ("act", "grant_super")]
        replies += [send(player_client, pad, choice=choice, on=key) for choice in ("attack:kick", "duel", "wait")]
        return [(reply.status_code, reply.headers.get("HX-Trigger"), len(reply.content)) for reply in replies]

    assert answers("nightshade") == answers("nightowl00")


@pytest.mark.parametrize("shown", ["bar", "none"])
def test_not_a_byte_depends_on_the_exact_health(gm_client, player_client, sora, boss, shown):
    fight = in_order(begun(sora, FighterPick(boss, 2, health_shown=shown)), "sora")
    sent = []
    for health in (44, 43) if shown == "bar" else (44, 20):
        rule(gm_client, fight, "nightshade", health=health, ki=health - 20)
        sent.append(everything(player_client, fight, sora))
    do(fight, "sora", "attack:kick", roll=1)
    do(fight, "nightshade", "take")
    correct(gm_client, fight, "sora", 2)

    assert sent[0] == sent[1]
    assert "Health left" in page(gm_client, fight)
    assert "Health left" not in everything(player_client, fight, sora)


def test_hidden_copies_leave_no_gap_in_the_numbers(gm_client, player_client, campaign, sora):
    ninja = on_roster(campaign, name="Ninja")
    plan = services.prepare(campaign=campaign, picks=[FighterPick(sora, 1)], npcs=[NpcPick(ninja, 2, 4, hidden=True)])
    fight = in_order(services.begin(encounter=plan, by=None), "sora")

    rule(gm_client, fight, list(fight.state.fighters)[-1], take_off=["hidden"])
    bring_in(gm_client, fight, ninja, side=2)

    sent = everything(player_client, fight, sora)
    assert set(re.findall(r"Ninja(?: \d+)?", sent)) == {"Ninja", "Ninja 2"}
    assert set(re.findall(r"ninja-\d\b", sent)) == {"ninja-1"}
    assert sorted(each.name for each in fight.state.fighters.values())[:5] == [
        "Ninja",
        *(f"Ninja {n}" for n in range(2, 6)),
    ]
