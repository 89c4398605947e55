"""A player's pages are the same, byte for byte, whether or not the GM has secrets."""

from uuid import uuid4

from django.utils import timezone

from campaigns.models import GameSession
from characters.models import Beat, Hook
from combat import services as fights
from combat.npcs import move_lists
from combat.roster.services import add_npc
from combat.services import FighterPick
from tests.characters.factories import GOROU, approved, npc
from tests.combat.scenes import begun
from tests.thrash_site.hub.journal.desk import Editor, titles, url, without_tokens, write
from thrash_site.hub.journal.models import Note


def test_secrets_change_no_byte_of_a_players_journal_or_search(gm, gm_client, player, player_client, spectator_client):
    sora = approved(player)
    night = GameSession.objects.create(campaign=gm.campaign, number=1, finished=timezone.now())
    shared = write(gm, "The mask", "A mask was left on the roof.", fighters=[sora], sessions=[night])
    write(player, "Masks", "Who makes them?")
    pages = [
        *(url(name, player) for name in ("journal", "write_note")),
        *(url(name, player, shared.pk) for name in ("note", "edit_note")),
        *(each.get_absolute_url() for each in (sora, night)),
        f"{url('journal', player)}?show=secret",
        *(f"{url('search', player)}?q={query}" for query in ("mask", "zan", "mask+-zanzo", "sora", "mask&in=NPCs")),
    ]

    def seen():
        return [without_tokens(client.get(page)) for client in (player_client, spectator_client) for page in pages]

    before = seen()
    boss = npc(gm.campaign, name="Zanzo the Mask")
    for number in range(30):
        write(gm, f"Mask {number}", "Zanzo wears the mask.", secret=True, fighters=[sora], sessions=[night])
    write(gm, shared.title, shared.body, secret=True)
    Editor(gm_client, shared).save(fighters=[sora.pk, boss.pk])
    thugs = add_npc(campaign=gm.campaign, move_list=next(iter(move_lists().values())), level=1)
    thugs.notes = "They serve Zanzo and wear a mask."
    thugs.save()
    fights.prepare(campaign=gm.campaign, name="Mask off", picks=[FighterPick(sora, 1), FighterPick(boss, 2)])
    sora.hooks.update(gm_notes="Her twin is Zanzo's mask maker.")
    plot = Hook.objects.create(fighter=sora, kind="dangerous-rival", name="Zanzo's mask", secret=True)
    Beat.objects.create(fighter=sora, hook=plot, kind="note", text="Zanzo drops the mask.", secret=True, session=2)
    assert "All 36" in gm_client.get(url("search", gm), {"q": "zanzo"}).text

    assert seen() == before


def test_a_fighter_who_is_hidden_in_a_live_fight_is_not_found(gm, player):
    boss = npc(gm.campaign, name="Zanzo")
    begun(approved(player), [approved(gm, GOROU), FighterPick(boss, 2, hidden=True)])

    assert titles(player, "zanzo") == []
    assert "Sora vs Gorou" in titles(player, "gorou")


def test_a_note_that_turns_secret_is_gone_at_once_just_as_if_deleted(gm, gm_client, player, player_client):
    note = write(gm, "Zanzo")
    assert titles(player, "zanzo") == ["Zanzo"]
    phone = Editor(player_client, note)
    typed = phone.values | {"body": "Is he the Mask?"}

    Editor(gm_client, note).save(secret="on")

    def answers():
        pages = [url(name, gm, note.pk) for name in ("note", "edit_note")] + [
            url("note_version", gm, note.pk, note.stamp)
        ]
        responses = [*map(player_client.get, pages), player_client.post(phone.url, typed)]
        return [(each.status_code, without_tokens(each)) for each in responses]

    assert titles(player, "zanzo") == []
    while_secret = answers()
    Note.objects.all().delete()
    assert answers() == while_secret


def test_sharing_a_note_does_not_share_its_past(gm, gm_client, player_client):
    note = write(gm, "Tetsu", "He is Zanzo.", secret=True)
    Editor(gm_client, note).save(body="He sells noodles.", secret="")

    assert "Earlier versions" not in player_client.get(note.get_absolute_url()).text
    assert player_client.get(url("note_version", gm, note.pk, note.stamp)).status_code == 404
    assert Editor(player_client, note, f"?from={note.stamp}").values["body"] == "He sells noodles."
    assert Editor(gm_client, note, f"?from={note.stamp}").values["secret"]


def test_a_players_edit_keeps_a_link_that_they_cannot_see(gm, player_client):
    boss = npc(gm.campaign)
    note = write(gm, "Tetsu", fighters=[boss])

    Editor(player_client, note).save(body="Nice man.", had_fighters=[boss.pk], fighters=[uuid4()])

    assert (Note.objects.get().body, list(note.fighters.all())) == ("Nice man.", [boss])


def test_a_merge_never_shares_what_was_written_in_confidence(gm, gm_client):
    note = write(gm, "Tetsu", "He sells noodles.", secret=True)
    laptop, phone = Editor(gm_client, note), Editor(gm_client, note)
    laptop.save(secret="")

    assert "Not saved yet" in phone.save(body="He sells noodles.\nHe is Zanzo.").text
    assert "Zanzo" not in Note.objects.get().body
