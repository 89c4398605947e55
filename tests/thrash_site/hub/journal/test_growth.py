"""What a note becomes is in proportion to what was typed."""

import html

import pytest
from django.utils.html import strip_tags
from markdown_it.rules_block import StateBlock

from tests.thrash_site.hub.journal.desk import url, write
from thrash_site.hub.journal.markdown import MOST_TOKENS, as_html, as_text
from thrash_site.hub.journal.merging import MergeConflict, NoteDraft, merge
from thrash_site.hub.journal.models import BODY_LENGTH, Note

PADDED_TABLE = "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n"
REPEATED_LINK = "[a]: http://x/" + "a" * 15000 + "\n\n" + "[a] " * 3740
SWELLING = {
    "a padded table": PADDED_TABLE,
    "nineteen of them": PADDED_TABLE * 19,
    "many small ones": ("|a" * 20 + "\n" + "|-" * 20 + "\n" + "a\n" * 20 + "\n") * 200,
    "a repeated address": REPEATED_LINK,
    "a repeated title": f'[a]: x "{"<b>" * 5000}"\n\n' + "[a] " * 3000,
    "quotes in quotes": (">" * 18 + "a\n\n") * 1400,
    "a list too deep to parse": "- " * 12 + "the treasure\n\nThe end.",
}


@pytest.mark.parametrize("text", SWELLING.values(), ids=SWELLING)
def test_a_text_that_would_swell_is_shown_whole_as_it_was_typed(text):
    for shown in (as_html(text), as_html(text, paper=True)):
        notice, typed = shown.split("</p>", 1)
        assert "shown as it was typed" in notice
        assert html.unescape(strip_tags(typed.replace("<br>", "\n"))) == text
        assert "<b>" not in typed
        assert len(shown) < 4 * len(text) + 200
    assert as_text(text).split() == text.split()


@pytest.mark.parametrize(("copies", "most"), [(1, 6000), (19, MOST_TOKENS + 1)])
def test_the_parser_is_stopped_before_it_has_built_the_table(monkeypatch, copies, most):
    pushed, push = [], StateBlock.push
    monkeypatch.setattr(StateBlock, "push", lambda *args: pushed.append(1) or push(*args))

    as_html(PADDED_TABLE * copies)

    assert 0 < len(pushed) <= most


def test_long_tables_lists_and_reused_links_are_still_drawn():
    assert as_html("|a" * 10 + "\n" + "|-" * 10 + "\n" + ("|1" * 10 + "\n") * 800).count("<td>") == 8000
    assert as_html("|a" * 12 + "\n" + "|-" * 12 + "\n" + "|Sora\n" * 20).count("<td>") == 240
    assert as_html("- Noodles\n" * 3000).count("<li>") == 3000
    assert as_html("- " * 9 + "deep").count("<li>") == 9
    assert as_html(f"[wiki]: https://wiki.test/{'x' * 80}\n\n" + "See [wiki]. " * 500).count("<a ") == 500


@pytest.mark.parametrize("text", [PADDED_TABLE * 19, REPEATED_LINK], ids=["tables", "links"])
def test_a_stored_note_opens_small_on_every_page(player, player_client, text):
    note = write(player, "Big")
    Note.objects.update(body=text)
    note.versions.update(body=text)

    for page in (
        player_client.get(note.get_absolute_url()),
        player_client.get(url("note_version", player, note.pk, note.stamp)),
        player_client.post(url("preview_note", player), {"body": text}),
    ):
        assert text.strip().replace("\n", "<br>") in page.text
        assert len(page.content) < 3 * BODY_LENGTH


def test_a_preview_of_too_long_a_note_says_so(player, player_client):
    page = player_client.post(url("preview_note", player), {"body": "a" * (BODY_LENGTH + 1)})

    assert "at most 30000 characters" in page.text
    assert "aaa" not in page.text


def test_a_merge_that_needs_endless_comparing_is_left_to_a_person():
    def draft(lines):
        return NoteDraft("other", "List", "\n".join(lines), False)

    def edited(lines, every):
        return ["x" if number % every == 1 else line for number, line in enumerate(lines)]

    repeating, distinct = [str(number % 100) for number in range(1999)], [str(number) for number in range(1999)]

    merged = merge(draft(distinct), draft(edited(distinct, 40)), draft([*distinct, "end"]))
    assert merged == draft([*edited(distinct, 40), "end"])
    with pytest.raises(MergeConflict):
        merge(draft(repeating), draft(edited(repeating, 2)), draft([*repeating, "end"]))
