import pytest

from campaigns.services import create_campaign
from tests.campaigns.pictures.album import image_bytes, new_picture
from tests.characters.factories import GOROU, approved, npc
from tests.thrash_site.hub.journal.desk import change, write
from tests.thrash_site.hub.vault.folders import PREP, bring_in, exported, outcomes, without_ids
from tests.thrash_site.hub.world.city import add_secrets, shared_world
from thrash_site.hub.journal import pictures
from thrash_site.hub.journal.models import Note
from thrash_site.hub.showing.services import show

AWKWARD = {
    "Thug #2: who?": "100%% ==sure== [a](b.md) <b>\n\n> [!note] As typed\n\n::: gm\n50%% off\n:::",
    "thug  2 who": "---\nnot: properties\n---",
    "CON": "    code\n\n```\n::: gm\nin a fence\n:::\n```",
    "../.hidden": "| a |\n|---|\n| ![[image\\|30]] [[CON\\|it]] |",
    "No": "",
}


@pytest.fixture
def world(gm, player, other_player):
    return shared_world(gm, player, other_player)


def picture(gm, note, colour, **options):
    pictures.add_to_note(member=gm, note=note, new=new_picture("image", image_bytes(colour)), **options)


def test_an_export_imports_back_the_same(gm, world):
    add_secrets(world)
    bring_in(gm, PREP)
    for number, (title, body) in enumerate(AWKWARD.items()):
        picture(gm, write(gm, title, body), (number, 0, 0), secret=number == 1)
    change(gm, change(gm, world.circle, title="The Masked"), title="The Circle", secret=False)
    files = exported(gm)

    assert set(outcomes(bring_in(gm, files)).values()) == {"unchanged"}
    assert exported(gm) == files

    other = create_campaign(name="Elsewhere", gm=gm.user, options=gm.campaign.options).members.get()
    approved(other, GOROU)
    npc(other.campaign, name="Zanzo")
    bring_in(other, files)
    copy = exported(other)
    assert sorted(without_ids(copy).values()) == sorted(without_ids(files).values())
    kept = ("title", "kind", "secret", "body", "gm_body", "sessions")
    assert sorted(other.campaign.notes.values_list(*kept)) == sorted(gm.campaign.notes.values_list(*kept))
    assert b"clock: 4 of 6" in copy["Factions/Black Lotus.md"]
    assert {"People/CON_.md", "People/hidden.md", "Pictures/Old stall.webp"} <= copy.keys()


def test_an_export_that_is_edited_in_obsidian_updates_its_note(gm):
    write(gm, "Tetsu", "Cooks.\n\n::: gm\nSpies.\n:::")
    [text] = exported(gm).values()
    assert text.endswith(b"---\nCooks.\n\n%%\nSpies.\n%%\n")
    assert outcomes(bring_in(gm, {"Old Tetsu.md": text.replace(b"Cooks", b"Sings")})) == {"Old Tetsu.md": "updated"}
    assert Note.objects.values_list("title", "gm_body").get() == ("Old Tetsu", "Sings.\n\n::: gm\nSpies.\n:::")


def test_a_secret_changes_no_byte_of_a_players_export(gm, player, world):
    picture(gm, world.docks, "red")
    before = exported(player)
    add_secrets(world)
    picture(gm, world.circle, "green")
    picture(gm, world.docks, "blue", secret=True)
    write(gm, "The docks", "The truth", kind="place", secret=True)
    world.docks.fighters.add(world.zanzo)
    change(gm, world.tetsu, body=f"{world.tetsu.body}\n\n::: gm\nA spy.\n:::")
    assert exported(player) == before
    assert len(before) == 6


def test_a_player_takes_the_handouts_that_they_were_shown(gm, player, other_player):
    note = write(gm, "A letter", "Come alone. ![[Seal]]\n\n::: gm\nForged.\n:::", kind="handout", secret=True)
    for name, colour in (("Seal", "red"), ("Traitor", "blue"), ("Forger", "green")):
        pictures.add_to_note(member=gm, note=note, new=new_picture(name, image_bytes(colour)), secret=name == "Forger")
    show(campaign=gm.campaign, thing=note, to=player)
    change(gm, note, body="Rewritten.")

    files = exported(player)

    assert files.keys() == {"Handouts/A letter.md", "Pictures/Seal.webp", "Pictures/A letter.webp"}
    assert files["Handouts/A letter.md"].endswith(b"---\nCome alone. ![[Pictures/Seal.webp]]\n")
    assert str(note.pk).encode() not in files["Handouts/A letter.md"]
    assert exported(other_player) == {}
    assert [path for path in exported(gm) if path.endswith(".md")] == ["Handouts/A letter.md"]
