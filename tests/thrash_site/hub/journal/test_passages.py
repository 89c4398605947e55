"""GM-only passages reach no player, and outlast whatever players do to the note."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.thrash_site.hub.journal.desk import Editor, change, titles, url, without_tokens, write
from tests.thrash_site.hub.transfer.luggage import exported, imported
from thrash_site.hub.journal import passages
from thrash_site.hub.journal.markdown import as_html
from thrash_site.hub.journal.models import BODY_LENGTH, Note
from thrash_site.hub.printing.chronicle import Contents, chronicle_context

PASSAGE = "::: gm\nHe is Zanzo.\n:::"
SHARED = "Tetsu sells noodles.\n\nHe limps.\n\nHe owes money."
WHOLE = f"Tetsu sells noodles.\n\nHe limps.\n\n{PASSAGE}\n\nHe owes money."


@pytest.mark.parametrize(
    "typed",
    [
        f"A\n\n{PASSAGE}\n\nB",
        f"A\n{PASSAGE}\n\nB",
        f"{PASSAGE}\n\n\nA\n\nB",
        "A\r\n\r\nB\r\n\r\n:::GM\r\nHe is Zanzo.",
        "A\n\n::: secret He is Zanzo. :::\n\nB",
        "A\n\n> :::: gm\n> He is Zanzo.\n> ::::\n\nB",
        "A\n\n::: gm\n::: gm\nx\n:::\nHe is Zanzo.\n:::\n\nB",
    ],
)
def test_a_passage_leaves_no_gap_however_it_is_typed(typed):
    drawn = as_html(passages.tidied(typed), passages=True)

    assert passages.shared_part(typed) == "A\n\nB"
    assert "Zanzo" in drawn[drawn.index('<div class="gm">') : drawn.index("</div>")]


@pytest.mark.parametrize(
    ("edited", "before"),
    [
        (f"New.\n\n{SHARED}\n\nMore.", "He limps."),
        ("Tetsu sells noodles.\n\nHe limps.\n\nNew.\n\nHe owes money.", "He limps."),
        ("Tetsu sells noodles.\n\nA cat.\n\nHe limps badly.\n\nA dog.\n\nHe owes money.", "He limps badly."),
        ("He owes money.\n\nTetsu sells noodles.\n\nHe limps.", "He limps."),
        ("He limps.\n\nTetsu sells noodles.\n\nHe owes money.", "He limps."),
        ("Tetsu sells noodles.\n\nHe owes money.", "Tetsu sells noodles."),
        ("", ""),
    ],
)
def test_a_passage_stays_after_the_line_that_it_followed(edited, before):
    whole = passages.carried_over(WHOLE, edited)

    assert whole.partition(PASSAGE)[0].rstrip().rpartition("\n")[2] == before
    assert (passages.shared_part(whole), whole.count(PASSAGE)) == (edited, 1)


LINES = st.lists(st.sampled_from(["", "", "a", "b", "- c", "```", ":::", "::: gm", "> :::gm x", "y :::"]), max_size=12)


@given(LINES, LINES)
def test_no_edit_by_a_player_changes_a_passage_or_is_changed_by_one(gms, players):
    whole, edited = passages.tidied("\n".join([*gms, PASSAGE]).strip()), "\n".join(players).strip()

    after = passages.carried_over(whole, edited)

    assert passages.tidied(whole) == whole == passages.carried_over(whole, passages.shared_part(whole))
    assert passages.shared_part(after) == passages.escaped(edited)
    assert sorted(passages.only_passages(after).split()) == sorted(passages.only_passages(whole).split())


def test_writing_a_passage_changes_no_byte_for_a_player(gm, gm_client, player, player_client):
    note = change(gm, first := write(gm, "Tetsu", "A cook."), body=SHARED)
    write(player, "Later")
    pages = [
        url("journal", gm),
        *(url(name, gm, note.pk) for name in ("note", "edit_note")),
        *(url("note_version", gm, note.pk, version.pk) for version in first.versions.all()),
        *(f"{url('search', gm)}?q={words}" for words in ("zanzo", "limps", "tetsu+-zanzo")),
    ]
    before = [without_tokens(player_client.get(page)) for page in pages]

    Editor(gm_client, note).save(body=WHOLE)

    assert titles(gm, "zanzo") == ["Tetsu"]
    assert [without_tokens(player_client.get(page)) for page in pages] == before
    note.refresh_from_db()
    assert player_client.get(url("note_version", gm, note.pk, note.gm_stamp)).status_code == 404
    assert "Zanzo" not in player_client.get(f"{pages[2]}?from={note.gm_stamp}").text
    assert Editor(gm_client, note).values["body"] == WHOLE
    for secrets in (False, True):
        assert ("Zanzo" in chronicle_context(gm, Contents(secrets=secrets))["renderer"].note(note)) == secrets
    assert imported(exported(gm.campaign), gm.user).notes.values_list("body", "gm_body").get(title="Tetsu") == (
        SHARED,
        WHOLE,
    )


def test_a_player_and_the_gm_edit_at_once(gm, gm_client, player_client):
    note = write(gm, "Tetsu", WHOLE)
    phone, late, laptop = Editor(player_client, note), Editor(player_client, note), Editor(gm_client, note)

    phone.save(body=SHARED.replace("noodles", "soba"))
    laptop.save(body=WHOLE.replace("Zanzo.", "Zanzo's twin."))
    clash = late.save(body=SHARED.replace("noodles", "ramen"))

    assert "Not saved yet" in clash.text
    assert "Zanzo" not in clash.text
    late.save()
    assert Note.objects.get().gm_body == WHOLE.replace("noodles", "ramen").replace("Zanzo.", "Zanzo's twin.")
    for version in note.versions.all():
        assert "Zanzo" not in player_client.get(url("note_version", gm, note.pk, version.pk)).text


def test_a_passage_takes_none_of_a_players_room(gm, gm_client, player_client):
    note = write(gm, "Tetsu", WHOLE)

    assert Editor(player_client, note).save(body="a" * BODY_LENGTH).status_code == 302
    assert Editor(gm_client, note).save(title="Old Tetsu").status_code == 302
    assert PASSAGE in Note.objects.get(title="Old Tetsu").gm_body


def test_a_player_is_told_that_passages_are_the_gms(player, player_client):
    answer = Editor(player_client, write(player, "Tetsu")).save(body=WHOLE)

    assert "Only the GM can write a GM-only passage" in answer.text
    assert "He is Zanzo." in answer.text


def test_passages_outlast_a_player_deleting_their_own_note(gm, player, player_client):
    note = change(gm, write(player, "Tetsu", SHARED), body=WHOLE)

    player_client.post(url("delete_note", gm, note.pk), {"seen": note.stamp})

    assert Note.objects.values_list("title", "body", "secret").get() == (
        "GM-only passages of Tetsu",
        "He is Zanzo.",
        True,
    )


def test_tasks_are_ticked_wherever_edits_have_put_them(gm, gm_client, player_client, spectator_client):
    note = write(gm, "Errands", "::: gm\n- [ ] Ambush\n:::\n\n- [ ] Rice\n- [ ] Rice\n\n```\n- [ ] Code\n```")
    page, seen = note.get_absolute_url(), note.stamp

    def tick(client, line, done=True):
        return client.post(url("tick_task", gm, note.pk), {"seen": seen, "line": line, "done": done}, follow=True)

    assert [each.get(page).text.count("data-line=") for each in (gm_client, player_client, spectator_client)] == [
        3,
        2,
        0,
    ]
    change(gm, note, body=f"Today:\n\n{note.gm_body}")
    for client, line in ((player_client, 1), (player_client, 1), (gm_client, 1), (gm_client, 4)):
        tick(client, line)
    tick(player_client, 0, done=False)

    assert "That task has changed" in tick(player_client, 4).text
    note.refresh_from_db()
    assert note.gm_body == "Today:\n\n::: gm\n- [x] Ambush\n:::\n\n- [ ] Rice\n- [x] Rice\n\n```\n- [ ] Code\n```"
