from uuid import uuid4

import pytest
from django.urls import reverse

from characters.rules.commands.base import text_digest
from characters.story.services import beats
from tests.characters.factories import GOROU, approved, npc
from tests.characters.pages import purse
from tests.characters.story.scenes import ask, claim, complicate, grant, offer, rival, skip_to_session
from tests.support.queries import assert_queries_bounded


@pytest.fixture
def sora(player):
    return approved(player)


def url(name, campaign, *things):
    return reverse(f"story:{name}", args=[campaign.pk, *(thing.pk for thing in things)])


def test_prep_counts_the_sessions_since_and_says_who_waits_longest(gm, gm_client, campaign, player, other_player, sora):
    gorou, _ = approved(other_player, GOROU), approved(player, name="Umi")
    beats.accept_compel(beat=offer(gm, sora), by=gm.user)
    skip_to_session(campaign, 4)
    ask(rival(sora))
    skip_to_session(campaign, 5)
    complicate(gm, gorou, grant(gm, gorou))
    beats.turn_down(beat=offer(gm, sora), by=player.user)

    prep = gm_client.get(url("story", campaign))

    hers = prep.context["everyone"][1]
    assert (str(hers.motivation_since), str(hers.hooks[0].since)) == ("4 sessions ago", "last session")
    assert [each.fighter.name for each in prep.context["awaiting_spotlight"]] == ["Umi", "Sora"]
    assert "They have learnt the answer" in prep.text


def test_prep_takes_the_same_queries_for_any_number(gm, gm_client, campaign, player):
    boss = npc(campaign)

    def add_fighter(number):
        fighter = approved(player, name=f"Sora {number}")
        rival(fighter).npcs.add(boss)
        ask(rival(fighter))
        complicate(gm, fighter, rival(fighter), planned=True)

    assert_queries_bounded(14, lambda: gm_client.get(url("story", campaign)), add=add_fighter)
    assert "Sora 2 asks for a firm lead" in gm_client.get(url("story", campaign)).text


def test_a_player_neither_grants_their_own_claim_nor_withdraws_an_offer(gm, campaign, player_client, sora):
    attempts = {"accept_beat": claim(sora), "turn_down_beat": ask(rival(sora)), "withdraw_beat": offer(gm, sora)}

    assert [player_client.post(url(name, campaign, beat)).status_code for name, beat in attempts.items()] == [403] * 3
    assert purse(sora) == (3, 0)


def test_the_answer_to_aid_is_for_that_player_alone(gm_client, campaign, player_client, other_player_client, sora):
    gm_client.post(url("answer_beat", campaign, ask(rival(sora))), {"answer": "Under the old bridge."})

    mine, theirs = (client.get(url("story", campaign)).text for client in (player_client, other_player_client))
    assert "old bridge" in mine
    assert "Where does she train?" in theirs
    assert "old bridge" not in theirs


def test_notes_saved_from_two_screens_lose_neither(campaign, gm_client, player_client, sora):
    notes, blank = url("hook_notes", campaign, rival(sora)), text_digest("")
    gm_client.post(notes, {"text": "She was seen\r\nin Osaka.", "was": blank})

    clash = player_client.post(notes, {"text": "She left a letter.", "was": blank})
    assert "in Osaka." in clash.text
    assert "She left a letter." in clash.text
    assert rival(sora).notes == "She was seen\nin Osaka."

    player_client.post(notes, {"text": "Osaka, and a letter.", "was": clash.context["form"]["was"].value()})
    assert rival(sora).notes == "Osaka, and a letter."


def test_the_gm_plants_a_hook_links_npcs_and_deletes_it(gm_client, campaign, sora):
    boss, thugs = npc(campaign), campaign.npcs.create(name="Dock thugs", stored={})
    planted = {"once": uuid4(), "kind": "dark-pact", "premise": "The mask", "secret": "on"}
    gm_client.post(url("grant_hook", campaign, sora), planted)
    pact = sora.hooks.get(secret=True)

    linked = {"name": "The Mask", "premise": "It whispers", "npcs": [boss.pk], "roster_npcs": [thugs.pk]}
    gm_client.post(url("describe_hook", campaign, pact), linked)
    assert gm_client.get(url("hook", campaign, pact)).context["thread"].npcs == [boss, thugs]
    assert "It whispers" in gm_client.get(url("fighter_story", campaign, boss)).text

    gm_client.post(url("delete_hook", campaign, pact))
    assert (sora.hooks.count(), sora.beats.count()) == (1, 0)
