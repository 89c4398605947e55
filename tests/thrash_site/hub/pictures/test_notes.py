"""Pictures on notes, and who can tell that they are there."""

import json

import pytest

from campaigns.models import Binned, Picture
from tests.campaigns.pictures.album import image_bytes, new_picture, upload
from tests.combat.pages import HTMX
from tests.thrash_site.hub.journal.desk import Editor, change, url, without_tokens, write
from thrash_site.hub.bin.services import empty, restore
from thrash_site.hub.journal import pictures, services
from thrash_site.hub.journal.rendering import Renderer


def add(member, note, name, **options):
    return pictures.add_to_note(member=member, note=note, new=new_picture(name), **options).picture


def paste(client, member, colour="red"):
    sent = {"picture": upload("image.png", image_bytes(colour))}
    response = client.post(url("hold_picture", member), sent, headers=HTMX)
    return json.loads(response["HX-Trigger"])["picture-held"]["name"]


def test_a_note_has_its_pictures_in_its_text_beside_it_and_on_its_card(player, player_client, spectator_client):
    note = write(player, "The dojo", "Inside: ![[art/HALL.png|The great hall|32]] and ![[nothing]] but `![[hall]]`")
    for name in ("Gate.png", "Hall.png", "Hall.png"):
        player_client.post(url("note_pictures", player, note.pk), {"picture": upload(name)})
    gate, hall = (each.picture for each in note.pictures.all())

    page = spectator_client.get(note.get_absolute_url()).text

    assert f'<img class="picture" src="{hall.url}" alt="The great hall" width="32" height="24">' in page
    assert (page.count(f'src="{hall.url}'), page.count(f'src="{gate.url}')) == (1, 1)
    assert "No picture “nothing”" in page
    assert "<code>![[hall]]</code>" in page
    assert gate.thumbnail_url in spectator_client.get(url("journal", player)).text
    assert spectator_client.get(hall.url).status_code == 200


def test_no_list_or_page_reads_a_pictures_bytes(gm, gm_client, django_assert_max_num_queries):
    note = write(gm, "The dojo", "![[Gate]]")
    add(gm, note, "Gate")

    with django_assert_max_num_queries(99) as queries:
        for page in (url("journal", gm), note.get_absolute_url(), url("note_pictures", gm, note.pk)):
            assert gm_client.get(page).status_code == 200

    assert not [each for each in queries if "picturefile" in each["sql"]]


def test_a_pasted_picture_is_its_writers_until_the_note_is_saved(player, player_client, other_player_client):
    names = [paste(player_client, player, colour) for colour in ("red", "blue", "red")]
    blue = Picture.objects.get(name="image 2")
    assert names == ["image", "image 2", "image"]
    assert blue.url in player_client.post(url("preview_note", player), {"body": "![[image 2]]"}).text
    assert blue.url not in other_player_client.post(url("preview_note", player), {"body": "![[image 2]]"}).text
    assert other_player_client.get(blue.url).status_code == 404

    write(player, "Seen at the docks", "![[image 2]]")

    assert other_player_client.get(blue.url).status_code == 200


def test_a_picture_follows_its_notes_secrecy(gm, gm_client, player, player_client):
    note = write(player, "The dojo")
    picture = add(player, note, "Gate")

    Editor(gm_client, note).save(secret="on")

    assert player_client.get(picture.url).status_code == 404


@pytest.mark.parametrize("how", ["ticked", "in a passage", "on a secret note"])
def test_a_secret_picture_changes_no_byte_of_a_players_pages(how, gm, gm_client, player, player_client):
    note = write(gm, "The dojo", "It is old.")
    pages = [url("journal", gm), note.get_absolute_url(), url("note_pictures", gm, note.pk), url("bin", gm)]
    before = [without_tokens(player_client.get(page)) for page in pages]

    if how == "in a passage":
        Editor(gm_client, note).save(body=f"It is old.\n\n::: gm\n![[{paste(gm_client, gm)}]]\n:::")
    else:
        add(gm, note if how == "ticked" else write(gm, "Plot", secret=True), "image", secret=how == "ticked")

    secret = Picture.objects.owned().get()
    assert [without_tokens(player_client.get(page)) for page in pages] == before
    assert player_client.get(secret.url).status_code == 404
    assert paste(player_client, player, "blue") == "image"


def test_guessing_a_secret_pictures_name_gets_nothing_even_after_the_gm_saves(gm, gm_client, player, player_client):
    note = write(player, "Rumours")
    secrets = [add(gm, write(gm, "Plot", secret=True), "traitor"), add(gm, note, "map", secret=True)]
    Editor(player_client, note).save(body="![[traitor]] ![[map]]")

    Editor(gm_client, note).save(body="![[traitor]] ![[map]] Nice try.")

    assert [player_client.get(each.url).status_code for each in secrets] == [404, 404]


def test_a_picture_is_shared_and_hidden_as_the_gm_moves_it_out_of_a_passage_and_back(gm, gm_client, player_client):
    hidden = f"It is old.\n\n::: gm\n![[{paste(gm_client, gm)}]]\n:::"
    note = write(gm, "The dojo", hidden)

    for body, status in (("![[image]]", 200), (hidden, 404)):
        Editor(gm_client, note).save(body=body)
        assert player_client.get(Picture.objects.get().url).status_code == status


def test_a_removed_picture_waits_in_the_gms_bin(gm, player, player_client):
    note = write(gm, "The dojo")
    picture = add(gm, note, "Gate")

    player_client.post(url("change_note_picture", gm, note.pictures.get().pk), {"do": "remove"})
    assert player_client.get(picture.url).status_code == 404

    restore(binned=Binned.objects.get(title="Gate, from The dojo", owner=None))
    assert player_client.get(picture.url).status_code == 200


def test_a_player_cannot_destroy_the_gms_picture_with_their_note(gm, player):
    note = write(player, "Rumours")
    add(player, note, "Sketch")
    secret = add(gm, note, "Truth", secret=True)

    services.delete_note(member=player, note=note, seen=note.stamp)
    empty(Binned.objects.seen_by(player))

    assert list(Picture.objects.owned()) == list(Picture.objects.all()) == [secret]


def test_paper_has_pictures_only_as_data(gm):
    note = write(gm, "The dojo", "![[Gate]] [a link](data:image/png;base64,AAAA)")
    add(gm, note, "Gate")

    printed = Renderer(gm, paper=True, address=lambda picture: "data:image/webp;base64,BBBB").note(note)

    assert 'src="data:image/webp;base64,BBBB"' in printed
    assert "AAAA" not in printed
    assert "<img" not in Renderer(gm, paper=True).note(note)


def test_a_name_that_a_shared_picture_has_too_shares_no_secret_one(gm, player, player_client):
    def add_image(member, note, colour, **options):
        new = new_picture("image", image_bytes(colour))
        return pictures.add_to_note(member=member, note=note, new=new, **options).picture

    dojo = write(gm, "The dojo")
    unmasked = add_image(gm, dojo, "red", secret=True)
    gate = add_image(player, dojo, "blue")
    lair = add_image(gm, write(gm, "The lair", secret=True), "green")

    change(gm, dojo, body="![[image]]")
    other = write(gm, "The gate", "![[image]]")

    assert [each.picture for each in other.pictures.all()] == [gate]
    assert [player_client.get(each.url).status_code for each in (gate, unmasked, lair)] == [200, 404, 404]
