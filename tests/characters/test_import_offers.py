"""What an import offers besides a new fighter: a rebuild, a sheet's current values, homebrew for an unknown move."""

import json
import re
from html import unescape
from pathlib import Path
from uuid import uuid4

import pytest
from django.urls import reverse

from characters.models import Fighter
from characters.services import fighters
from tests.characters.factories import GOROU, SORA, approved, npc
from tests.characters.pages import fresh, give, post, purse, told
from tests.characters.test_import_export import send
from tests.thrash_site.hub.house_rules.desk import Tab

WIKI_SHEET = (Path(__file__).parent / "rules" / "sheets" / "wiki-sheet.txt").read_text()


def newer(build=SORA, **changes):
    return json.dumps(build.replace(profile={"style": "Savate"}, **changes).as_json())


def test_a_newer_file_becomes_a_rebuild_that_keeps_the_ledger(campaign, gm, player, player_client):
    sora = approved(player)
    give(gm, sora, destiny=4)
    text = newer(techniques=SORA.techniques | {"kick": 1})
    assert "Rebuild Sora from this sheet" in send(player_client, campaign, text=text).text

    send(player_client, campaign, text=text, rebuild=sora.pk)

    waiting = campaign.fighters.get()
    assert (waiting.build, waiting.draft.techniques["kick"]) == (sora.build, 1)
    assert purse(waiting) == purse(sora)


def test_a_newer_file_says_when_it_takes_a_rebuild_back_from_the_gm(campaign, player, player_client):
    sora = approved(player)
    assert "took the fighter back" not in told(send(player_client, campaign, text=newer(), rebuild=sora.pk))
    fighters.submit(fighter=sora)

    response = send(player_client, campaign, text=newer(), rebuild=sora.pk)

    assert not fresh(sora).submitted
    assert "took the fighter back" in told(response)


def test_sending_a_rebuild_again_does_not_bring_back_one_that_was_discarded(campaign, player, player_client):
    sora, key = approved(player), uuid4()
    send(player_client, campaign, text=newer(), rebuild=sora.pk, once=key)
    post(player_client, "drop_rebuild", sora)

    send(player_client, campaign, text=newer(), rebuild=sora.pk, once=key)

    assert not fresh(sora).is_rebuilding


def test_a_player_is_offered_no_rebuild_of_an_npc_or_of_anothers_fighter(campaign, gm, player_client):
    for other in (npc(campaign, SORA), approved(gm)):
        page = send(player_client, campaign, text=newer(), rebuild=other.pk)

        assert "Rebuild Sora" not in page.text
        assert (fresh(other).build, fresh(other).is_rebuilding) == (other.build, False)


def test_an_npcs_newer_file_counts_at_once(campaign, gm_client):
    gorou = npc(campaign)

    send(gm_client, campaign, text=newer(GOROU), rebuild=gorou.pk)

    assert campaign.fighters.get().build.profile.style == "Savate"


def test_the_gm_is_told_of_purchases_that_only_the_file_has(campaign, player, player_client, gm_client):
    sora = approved(player)
    kick = SORA.techniques | {"kick": SORA.techniques["kick"] + 1}

    send(player_client, campaign, text=newer(techniques=kick, advances=[{"technique": "kick"}]), rebuild=sora.pk)

    assert "This rebuild comes with 1 purchase from its file" in gm_client.get(sora.get_absolute_url()).text


def test_a_wiki_sheets_differences_and_current_values_are_shown(campaign, player_client):
    page = unescape(send(player_client, campaign, text=WIKI_SHEET).text)

    assert "gives Super Limit as 20. It comes to 10" in page
    assert "gives Sweep's Damage as 5. It comes to 6" in page
    assert "current values: Health 20, Destiny 3." in page
    assert "Wink" in page.partition("Unknown moves")[2].partition("</ul>")[0]
    assert "Make it homebrew" not in page


@pytest.fixture
def juno(campaign, gm, player_client):
    send(player_client, campaign, text=WIKI_SHEET, confirm=1)
    juno = Fighter.objects.get()
    post(player_client, "submit", juno)
    return fresh(juno)


def approve(gm, fighter):
    fighters.approve(fighter=fighter, by=gm.user)
    return purse(fighter)[0]


def test_current_values_count_only_once_the_gm_takes_them_up(juno, gm, gm_client, player_client):
    assert "Approve Juno Parr first" in told(post(gm_client, "imported_values", juno, take="health"))
    destiny = approve(gm, juno)
    assert "Health 20, in place of 36" in gm_client.get(juno.get_absolute_url()).text
    assert "From the imported sheet" not in player_client.get(juno.get_absolute_url()).text

    post(gm_client, "imported_values", juno, take=["health", "destiny"], destiny_seen=destiny)
    assert (fresh(juno).health, purse(juno)[0]) == (20, 3)

    give(gm, juno, destiny=2)
    again = post(gm_client, "imported_values", juno, take="destiny", destiny_seen=5)
    assert "dealt with already" in told(again)
    assert purse(juno)[0] == 5


def test_what_the_gm_does_not_tick_is_let_go(juno, gm, gm_client):
    destiny = approve(gm, juno)

    post(gm_client, "imported_values", juno, destiny_seen=destiny)

    assert (fresh(juno).health, purse(juno)[0], fresh(juno).has_imported_values) == (36, destiny, False)


def test_destiny_that_changed_since_the_gm_looked_is_not_overwritten(juno, gm, gm_client):
    destiny = approve(gm, juno)
    give(gm, juno, destiny=2)

    refusal = post(gm_client, "imported_values", juno, take=["health", "destiny"], destiny_seen=destiny)

    assert f"has changed to {destiny + 2}" in told(refusal)
    assert (fresh(juno).health, purse(juno)[0]) == (36, destiny + 2)


@pytest.mark.parametrize(("whose", "secret"), [("unclaimed", ()), ("npc", ("maneuvers/house-wink",))])
def test_an_unknown_move_made_homebrew_is_held_when_the_sheet_is_read_again(campaign, gm_client, whose, secret):
    preview = send(gm_client, campaign, text=WIKI_SHEET, whose=whose).text
    link = unescape(re.search(r'href="([^"]*)"[^>]*>Make it homebrew', preview)[1])
    editor = Tab(gm_client, campaign, "new_rule", "attack")
    assert link.startswith(reverse("hub:new_rule", args=[campaign.pk, "attack"]))
    editor.response = gm_client.get(link)

    editor.save()
    send(gm_client, campaign, text=WIKI_SHEET, whose=whose, confirm=1)

    juno = Fighter.objects.get()
    wink = juno.sheet.moves["house-wink"]
    assert (wink.name, wink.ap.total, wink.av.total) == ("Wink", 2, 4)
    assert juno.campaign.house_rules.secret == secret
