"""Backlinks and completion."""

from dataclasses import asdict

from django.utils import timezone

from campaigns.models import Binned, GameSession
from tests.characters.factories import GOROU, approved, npc
from tests.combat.roster.desk import on_roster
from tests.thrash_site.hub.journal.desk import change, links_of, url, write
from tests.thrash_site.hub.world.city import hook
from thrash_site.hub.bin.services import restore
from thrash_site.hub.journal import factions
from thrash_site.hub.journal.models import Note, unread_links
from thrash_site.hub.journal.rendering import render
from thrash_site.hub.journal.services import delete_note
from thrash_site.hub.journal.targets import target_of
from thrash_site.hub.scenes.services.preparing import SceneDraft, add_scene
from thrash_site.hub.world.backlinks import backlinks
from thrash_site.hub.world.selectors import LATEST


def mentions(member, row):
    return sorted(each.name for each in backlinks(member, target_of(row), 50)[0])


def offered(client, member, typed, **more):
    return [asdict(each) for each in client.get(url("names", member), {"q": typed, **more}).context["names"]]


def test_each_kind_of_page_lists_what_links_to_it(gm, gm_client, player):
    sora, boss, thug = approved(player), npc(gm.campaign, name="Zanzo"), on_roster(gm.campaign)
    debt, docks = hook(sora, "The debt"), write(gm, "The docks")
    night = GameSession(campaign=gm.campaign, number=1)
    index = write(gm, "Index", f"@Sora [[Zanzo]] [[{thug}]] [[Sora/The debt]] [[The docks#Piers]] [[Session 1]]")

    for row in (thug, docks):
        listed = gm_client.get(row.get_absolute_url()).text.partition('id="backlinks"')[2]
        assert index.get_absolute_url() in listed, row
    for row in (sora, boss, debt, night):
        fetched = f"{url('ties', gm)}?of={target_of(row).ref}"
        assert fetched in gm_client.get(row.get_absolute_url()).text
        assert index.get_absolute_url() in gm_client.get(fetched).text


def test_hooks_recaps_and_npcs_link_and_are_backlinks(gm, gm_client, player, other_player):
    docks, sora = write(gm, "The docks"), approved(player)
    texts = [
        hook(sora, "Shared", notes="At [[the docks]]."),
        hook(sora, "Private", gm_notes="At @The_docks."),
        on_roster(gm.campaign, notes="Guards [[The docks]]."),
        GameSession.objects.create(
            campaign=gm.campaign, number=1, title="Fire", recap="[[The docks]] burnt.", finished=timezone.now()
        ),
    ]
    hook(sora, "Only words", notes="The docks, says @Nobody.")
    docks = change(gm, docks, title="Pier 9")

    assert mentions(gm, docks) == sorted(["Fire", "Private", "Shared", texts[2].name])
    assert (mentions(player, docks), mentions(other_player, docks)) == (["Fire", "Shared"], ["Fire"])
    for row in texts:
        assert (docks.get_absolute_url(), "Pier 9") in links_of(gm_client.get(row.get_absolute_url()).text), row


def test_a_backlink_is_only_to_what_the_link_leads_to(gm, player):
    old, tetsu, sora, diary = write(gm, "Old"), write(gm, "Old Tetsu"), approved(player), write(gm, "Sora")
    write(gm, "Long", "@Old Tetsu and [[Sora]] and `[[Old]]`")
    write(gm, "Short", "@Old friends and [[Fighter/Sora]]")
    change(gm, old, body="[[Old]]")

    assert [mentions(gm, each) for each in (old, tetsu, sora, diary)] == [["Short"], ["Long"], ["Short"], ["Long"]]


def test_many_backlinks_have_a_page_of_their_own(gm, gm_client):
    docks = write(gm, "The docks")
    for number in range(LATEST + 2):
        write(gm, f"Crate {number}", "[[The docks]]")
    address = f"{url('links_to', gm)}?to=note:{docks.pk}"

    page = gm_client.get(docks.get_absolute_url()).text
    assert (page.count("Crate "), address in page) == (LATEST, True)
    assert gm_client.get(address).text.count("Crate ") == LATEST + 2


def test_links_in_notes_of_an_earlier_release_come_alive_even_from_the_bin(gm):
    docks, kept, binned = write(gm, "The docks"), write(gm, "Kept"), write(gm, "Binned")
    Note.objects.update(
        body="See [[The docks]].", text="See [[The docks]].", links=unread_links(), gm_links=unread_links()
    )
    delete_note(member=gm, note=binned, seen=binned.stamp)
    stored = Binned.objects.get()
    for column in ("links", "gm_links", "meant", "gm_body", "gm_text", "gm_stamp"):
        del stored.stored["rows"]["hub.note"][0][column]

    assert mentions(gm, docks) == ["Kept"]
    restore(binned=stored)
    assert mentions(gm, docks) == ["Binned", "Kept"]
    assert Note.objects.values_list("text", "stamp").get(title="Kept") == ("See The docks.", kept.stamp)


def test_every_completion_leads_to_what_it_offers(gm, gm_client, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)
    rows = [
        write(gm, "Sora"),
        sora,
        hook(sora, "Sorrow"),
        hook(gorou, "Sorrow"),
        write(gm, "Sor|bet [2]"),
        write(gm, "A sore loser"),
    ]

    found = offered(gm_client, gm, "SOR")

    assert (found[0]["label"], found[-1]["label"]) == ("Sor|bet [2]", "A sore loser")
    for way in ("link", "mention"):
        led = [links_of(render(each[way], gm))[0][0] for each in found]
        assert sorted(led) == sorted(row.get_absolute_url() for row in rows)
    assert [each["link"] for each in offered(gm_client, gm, "ses")] == ["[[Session 1]]"]
    assert offered(gm_client, gm, "session 9") == offered(gm_client, gm, "%") == []
    assert {each["kind"] for each in offered(gm_client, gm, "sor", among="fighter npc")} == {"Fighter"}


def test_scenes_goals_and_passages_are_backlinks_for_the_gm_alone(gm, gm_client, player):
    docks, lotus = write(gm, "The docks"), write(gm, "Black Lotus", kind="faction")
    scene = add_scene(campaign=gm.campaign, number=1, draft=SceneDraft("Ambush", "", "At [[The docks]]."))
    factions.set_goals(note=lotus, goals="Buy @The docks")
    write(gm, "Tetsu", "A cook.\n::: gm\nHe watches [[The docks]].\n:::")

    found = {(each.name, each.secret) for each in backlinks(gm, target_of(docks), 50)[0]}

    assert (found, mentions(player, docks)) == ({("Ambush", True), ("Black Lotus", True), ("Tetsu", True)}, [])
    assert "data-completion" in gm_client.get(url("edit_scene", gm, scene.pk)).text
    refused = gm_client.post(url("edit_scene", gm, scene.pk), {"title": "Ambush", "read_aloud": "::: gm\nA trap.\n:::"})
    assert "works only in a journal note" in refused.text
