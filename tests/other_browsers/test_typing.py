"""The builder's autosave and a note's draft. Firefox has its own ideas about what a field holds after a reload."""

from characters.rules.commands import text_digest
from tests.characters.factories import draft
from tests.characters.pages import command, fresh, url
from tests.thrash_site.hub.journal import desk
from thrash_site.hub.journal.models import Note


def test_the_builder_saves_as_one_types_and_a_reload_brings_no_old_text_back(server, open_page, player, player_client):
    sora, phone = draft(player), open_page(server, player.user, phone=True)
    phone.goto(url("build", sora, "profile"))
    phone.type("History", "Raised by wolves.")
    phone.wait_until_saved()
    assert fresh(sora).build.profile.history == "Raised by wolves."

    was = text_digest("Raised by wolves.")
    command(player_client, sora, "write", field="history", value="Raised by monks.", was=was)
    phone.reload()
    phone.type("Age", "19")
    phone.wait_until_saved()

    assert phone.value_of("History") == "Raised by monks."
    assert (fresh(sora).build.profile.history, fresh(sora).build.profile.age) == ("Raised by monks.", "19")


def test_a_note_outlives_a_dead_server_back_and_a_reload_and_is_forgotten_once_saved(server, open_page, gm):
    laptop = open_page(server, gm.user)
    laptop.goto(desk.url("write_note", gm))
    laptop.type("Title", "The plot")
    laptop.type("Note", "The sensei is the masked man.")
    laptop.press("GM only", "label")
    server.kill()
    laptop.press("Save", "button")
    laptop.see(".toast", "the server is out of reach")
    server.start()

    laptop.follow("Cancel")
    laptop.back()
    laptop.see(".notice", "What you typed earlier is back.")
    assert (laptop.value_of("Title"), laptop.value_of("Note")) == ("The plot", "The sensei is the masked man.")
    laptop.reload()
    laptop.see(".notice", "What you typed earlier is back.")
    laptop.follow("Save", "button")

    assert list(Note.objects.values_list("title", "body", "secret")) == [
        ("The plot", "The sensei is the masked man.", True)
    ]
    assert "masked" not in laptop.run("return JSON.stringify({ ...localStorage })")


def test_a_reload_shows_a_note_as_another_device_saved_it_and_offers_the_draft(server, open_page, gm, gm_client):
    note, laptop = desk.write(gm, "The plot", "First thoughts."), open_page(server, gm.user)
    laptop.goto(desk.url("edit_note", gm, note.pk))
    laptop.type("Note", "Unsaved thoughts.")
    desk.Editor(gm_client, note).save(body="Second thoughts.")

    laptop.reload()

    laptop.see(".theirs", "Unsaved thoughts.")
    assert laptop.value_of("Note") == "Second thoughts."


def test_back_after_signing_out_does_not_show_what_was_typed(server, open_page, gm):
    laptop = open_page(server, gm.user)
    laptop.goto(desk.url("write_note", gm))
    laptop.type("Note", "The sensei is the masked man.")
    laptop.press("Account menu")
    laptop.follow("Sign out")

    laptop.run("history.back()")

    laptop.until(lambda: laptop.run("return location.search.includes('next=')"), "the sign-in page")
    assert "masked" not in laptop.run("return JSON.stringify({ ...localStorage })")
