"""Whatever the GM does in secret, every page and stream of a player stays the same, byte for byte."""

import re
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from characters.checks import services as checks
from characters.checks.services import Attempt, Task
from characters.models import Check, Hook
from characters.story.services import hooks
from tests.characters.factories import approved, npc
from tests.characters.story.scenes import complicate, grant, offer, rival

PER_REQUEST = re.compile(r'(CSRFToken": "|name="(csrfmiddlewaretoken|once)" value="|live-after="|"after":")[^"]*')


def everything(client, sora):
    """What a player can be sent, by address."""
    fighter, hook = [sora.pk], [rival(sora).pk]
    routes = {
        (): "hub:campaign hub:campaign_stream story:story story:story_stream characters:checks"
        " characters:checks_stream characters:new_check characters:campaign_ledger characters:ledger_csv",
        (1,): "hub:session hub:session_stream",
        (*fighter,): "characters:sheet characters:sheet_stream characters:ledger characters:timeline"
        " story:fighter_story story:fighter_story_stream story:claim_compel",
        (*hook,): "story:hook story:hook_stream story:hook_notes story:hook_moment story:ask_for_aid",
        (*fighter, "json"): "characters:export",
    }
    urls = [reverse(name, args=[sora.campaign_id, *args]) for args, names in routes.items() for name in names.split()]
    answers = {url: client.get(url) for url in urls}
    assert {answer.status_code for answer in answers.values()} == {200}
    return {url: PER_REQUEST.sub("", answer.text) for url, answer in answers.items()}


@pytest.fixture(autouse=True)
def evening(campaign):
    campaign.game_sessions.create(number=1, started=timezone.now())


def test_secret_hooks_notes_plans_and_rolls_change_nothing_that_a_player_is_sent(gm, gm_client, player, player_client):
    sora, boss = approved(player), npc(gm.campaign, name="The Drowned King")
    checks.start(member=player, task=Task(), attempt=Attempt(sora, "will"), key=uuid4())
    before = everything(player_client, sora)

    pact = grant(gm, sora, name="The Tide's Debt", secret=True)
    for hook in (pact, rival(sora)):
        hooks.write_notes(hook=hook, which="gm_notes", text="Her twin serves the king.")
        hooks.add_note(hook=hook, text="They met at the pier.", secret=True, by=gm.user, key=uuid4())
        hooks.describe(hook=hook, name=hook.name, npcs=[boss])
        complicate(gm, sora, hook, planned=True)
    hooks.set_status(hook=pact, status=Hook.Status.DORMANT, by=gm.user)
    plan = offer(gm, sora, planned=True)
    for fighter in (sora, boss):
        task = Task(Check.Kind.OPPOSED, "Notice the tail", secret=True, called=[sora] * fighter.is_npc)
        check = checks.start(member=gm, task=task, attempt=Attempt(fighter, "will"), key=uuid4())

    assert everything(player_client, sora) == before
    seen_by_gm = "".join(everything(gm_client, sora).values())
    assert all(word in seen_by_gm for word in ("Tide", "serves the king", "pier", "Drowned", "Notice the tail"))
    hidden = {"story:hook": pact, "story:accept_beat": plan, "characters:join_check": check}
    for name, secret in (hidden | {"characters:dig_deep": check.rolls.get()}).items():
        assert player_client.post(reverse(name, args=[sora.campaign_id, secret.pk])).status_code == 404


def test_what_a_secret_does_in_the_open_names_neither_the_hook_nor_the_npc(gm, player, player_client):
    sora, boss = approved(player), npc(gm.campaign, name="The Drowned King")
    pact = grant(gm, sora, name="The Tide's Debt", secret=True)
    complicate(gm, sora, pact, text="The harbour floods.")
    attempt = Attempt(boss, "strength", traits=["cooking:0"], name="A cook")
    checks.start(member=gm, task=Task(), attempt=attempt, key=uuid4())

    sent = "".join(everything(player_client, sora).values())

    assert all(word in sent for word in ("The harbour floods.", "A cook", "AV 10"))
    assert not [word for word in ("Tide", "Dark Pact", "Drowned", "Cooking", pact.pk, boss.pk) if str(word) in sent]


def test_a_secret_roll_cannot_spend_a_players_destiny(gm, gm_client, player):
    sora = approved(player)
    roll = {"once": uuid4(), "who": sora.pk, "kind": "target", "attribute": "will", "secret": "on", "dig": 1}

    assert "Reveal the check first" in gm_client.post(reverse("characters:new_check", args=[gm.campaign_id]), roll).text
    assert (Check.objects.count(), sora.ledger.count()) == (0, 1)
