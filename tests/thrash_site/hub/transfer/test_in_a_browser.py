from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import PASSWORD
from tests.characters.factories import approved
from tests.support.screens import assert_accessible
from tests.thrash_site.hub.journal.desk import write


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def test_a_note_is_rescued_a_campaign_moves_and_its_old_gm_leaves(screens, start_worker, gm, player, tmp_path):
    approved(player)
    note = write(player, "Old Tetsu")
    pia, gwen = screens.phone(player.user, color_scheme="light"), screens.laptop(gm.user, color_scheme="dark")

    pia.goto(note.get_absolute_url())
    pia.get_by_text("Delete", exact=True).click()
    tap(pia, "Delete this note")
    pia.locator(".campaign-nav summary").click()
    tap(pia, "Bin", "link")
    assert_accessible(pia)
    tap(pia, "Restore Old Tetsu")
    expect(pia.get_by_role("heading", name="Nothing in the bin")).to_be_visible()

    gwen.goto(reverse("campaigns:members", args=[gm.campaign_id]))
    tap(gwen, "Export the campaign")
    expect(gwen.get_by_role("progressbar")).to_be_attached()
    gwen.go_back()
    tap(gwen, "Export the campaign")
    expect(gwen.get_by_role("progressbar")).to_be_attached()
    gwen.reload()
    expect(gwen.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "0")
    assert_accessible(gwen)
    start_worker()
    with gwen.expect_download() as download:
        tap(gwen, "Download", "link")
    download.value.save_as(tmp_path / "dojo.zip")
    gwen.goto(reverse("campaigns:members", args=[gm.campaign_id]))
    tap(gwen, "Delete the campaign", "link")
    tap(gwen, "Delete the campaign")
    expect(gwen.locator(".binned")).to_contain_text("Neon Dojo")

    pia.goto("/")
    tap(pia, "Import a campaign", "link")
    pia.get_by_label("The campaign’s file").set_input_files(tmp_path / "dojo.zip")
    assert_accessible(pia)
    tap(pia, "Import")
    expect(pia.get_by_role("heading", name="Neon Dojo is here")).to_be_visible()
    assert_accessible(pia)
    tap(pia, "Hand out the fighters", "link")
    assert_accessible(pia)
    tap(pia, "Hand over Sora", "link")
    pia.locator("#id_to").select_option(label="Pia")
    tap(pia, "Hand over")
    expect(pia.get_by_text("Played by Pia", exact=False).first).not_to_contain_text("imported")

    gwen.get_by_label("Account menu").click()
    tap(gwen, "Delete my account", "link")
    expect(gwen.get_by_text("Neon Dojo is deleted for good")).to_be_visible()
    assert_accessible(gwen)
    gwen.get_by_label("Your password").fill(PASSWORD)
    tap(gwen, "Delete my account for good")
    expect(gwen.get_by_text("Your account is deleted")).to_be_visible()
