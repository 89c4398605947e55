from dataclasses import replace
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import GameSession
from tests.cast import at_once
from tests.characters.factories import approved
from tests.support.queries import assert_queries_bounded
from tests.thrash_site.hub.journal.desk import Editor, url, write
from thrash_site.hub.journal import services
from thrash_site.hub.journal.markdown import as_html, as_text
from thrash_site.hub.journal.merging import MergeConflict, NoteDraft, merge
from thrash_site.hub.journal.models import BODY_LENGTH, Note

TETSU = "Runs the noodle cart.\n\nOwes Sora a favour.\n\nNever fights."


def test_a_player_writes_a_note_once_and_it_shows_where_it_is_linked(player, player_client, spectator_client):
    sora = approved(player)
    first = GameSession.objects.create(campaign=player.campaign, number=1)
    form = {"once": uuid4(), "title": "Tetsu", "kind": "person", "body": "**Old**", "secret": "on"}

    for _ in range(2):
        player_client.post(url("write_note", player), form | {"fighters": [sora.pk], "sessions": [1]})

    note = Note.objects.get()
    assert not note.secret
    assert "<strong>Old</strong>" in spectator_client.get(note.get_absolute_url()).text
    for page in (sora.get_absolute_url(), first.get_absolute_url(), url("journal", player)):
        assert note.get_absolute_url() in spectator_client.get(page).text
    assert note.get_absolute_url() not in spectator_client.get(url("journal", player), {"show": "place"}).text


def test_a_form_reached_by_going_back_writes_a_second_note(player, player_client):
    form = {"once": uuid4(), "kind": "place"}
    for title in ("The docks", "The roof"):
        player_client.post(url("write_note", player), form | {"title": title})

    assert {note.title for note in Note.objects.all()} == {"The docks", "The roof"}


def test_a_note_that_is_too_long_comes_back_as_typed(player, player_client):
    form = {"once": uuid4(), "kind": "place", "title": "The docks"}
    longest = "a\r\n" * (BODY_LENGTH // 2 - 1) + "bc"

    refused = player_client.post(url("write_note", player), form | {"body": longest + "d"})

    assert "at most 30000 characters" in refused.text
    assert "bcd</textarea>" in refused.text
    assert player_client.post(url("write_note", player), form | {"body": longest}).status_code == 302


def test_edits_of_different_lines_on_two_devices_both_stand(player, player_client, other_player_client):
    sora, note = approved(player), write(player, "Tetsu", TETSU)
    laptop, phone = Editor(player_client, note), Editor(other_player_client, note)

    laptop.save(body=TETSU.replace("noodle", "ramen") + "\nLimps.", fighters=[sora.pk])
    for _ in range(2):
        phone.save(body=TETSU + "\nHums.", title="Old Tetsu")

    note.refresh_from_db()
    assert (note.title, note.body) == ("Old Tetsu", TETSU.replace("noodle", "ramen") + "\nLimps.\nHums.")
    assert list(note.fighters.all()) == [sora]


def test_going_back_to_write_on_adds_only_what_is_new(player, player_client):
    phone = Editor(player_client, write(player, "Tetsu", TETSU))

    phone.save(body=f"{TETSU}\nLimps.")
    phone.save(body=f"{TETSU}\nLimps.\nHums.")

    assert Note.objects.get().body == f"{TETSU}\nLimps.\nHums."


def test_edits_of_one_line_are_set_side_by_side_and_the_loser_stays_in_the_history(player, player_client):
    note = write(player, "Tetsu", TETSU)
    laptop, phone = Editor(player_client, note), Editor(player_client, note)
    laptop.save(body=TETSU.replace("noodle", "ramen"))

    clash = phone.save(body=TETSU.replace("noodle", "soba"))

    assert all(words in clash.text for words in ("Not saved yet", "the ramen cart", "the soba cart"))
    assert phone.save().status_code == 302
    now, before, _ = note.versions.all()
    assert ("soba" in now.body, "ramen" in before.body) == (True, True)
    Editor(player_client, note, f"?from={before.pk}").save()
    assert "ramen" in Note.objects.get().body


@pytest.mark.django_db(transaction=True)
def test_three_people_add_a_line_in_the_same_instant(gm, player, other_player):
    note = write(player, "Who was there")

    def sign(member):
        services.change_note(member=member, note=note, draft=replace(note.draft, body=str(member)), seen=note.stamp)

    assert at_once(sign, [gm, player, other_player]) == [None] * 3
    assert sorted(Note.objects.get().body.split()) == ["Gwen", "Pia", "Quinn"]


def test_what_was_typed_outlives_a_deleted_note(player, player_client, gm_client):
    note = write(player, "Tetsu", TETSU)
    phone = Editor(player_client, note)
    gm_client.post(url("delete_note", player, note.pk), {"seen": note.stamp})

    page = phone.save(body="He was the champion once.")

    assert "He was the champion once." in page.text
    assert f'action="{url("write_note", player)}"' in page.text
    player_client.post(url("write_note", player), phone.values)
    assert Note.objects.get().body == "He was the champion once."


def test_a_note_that_has_just_changed_is_not_deleted_unread(player, player_client, other_player_client):
    note = write(player, "Tetsu", TETSU)
    Editor(other_player_client, note).save(body="An evening's work")

    player_client.post(url("delete_note", player, note.pk), {"seen": note.stamp})

    assert Note.objects.get().body == "An evening's work"


def test_the_journal_takes_the_same_queries_however_long_it_is(player, player_client):
    sora = approved(player)

    def add_note(number):
        session = GameSession.objects.create(campaign=player.campaign, number=number)
        write(player, f"Night {number}", fighters=[sora], sessions=[session])

    assert_queries_bounded(7, lambda: player_client.get(url("journal", player)), add=add_note, times=30)
    assert "Page 1 of 2" in player_client.get(url("journal", player)).text


LINES = st.lists(st.sampled_from("abcdef"), max_size=6)


@given(LINES, LINES, LINES)
def test_a_merge_keeps_every_new_line_of_both_sides(base, mine, theirs):
    drafts = (NoteDraft("person", "Tetsu", "\n".join(lines), False) for lines in (base, mine, theirs))
    try:
        merged = merge(*drafts)
    except MergeConflict:
        assert base not in (mine, theirs)
    else:
        assert {*mine, *theirs} - {*base} <= {*merged.body.split()}


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("[x](data:image/png;base64,AA)", '<p><a rel="noopener noreferrer nofollow">x</a></p>'),
        ("![x](/a.png)", '<p>!<a href="/a.png" rel="noopener noreferrer nofollow">x</a></p>'),
        ("### a\n# b", "<h3>a</h3><h2>b</h2>"),
        ("|a|\n|-:|", "<table><thead><tr><th>a</th></tr></thead></table>"),
    ],
)
def test_markdown_brings_no_code_style_or_image(markdown, html):
    assert as_html(markdown).replace("\n", "") == html


def test_plain_text_has_the_words_and_no_markup():
    assert as_text("# The *roof*\n\n- [map](https://example.com)\n- `key`") == "The roof · map · key"
