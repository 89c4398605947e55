from types import SimpleNamespace

from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from tests.support.screens import assert_accessible
from tests.thrash_site.hub.journal.desk import url
from tests.thrash_site.hub.vault.folders import PREP, zipped
from thrash_site.hub.models import Note, Transfer, TransferChunk
from thrash_site.hub.vault.tasks import import_notes


def send(client, gm, data, **fields):
    return client.post(url("import_notes", gm), {"file": SimpleUploadedFile("prep.zip", data), **fields})


def test_a_campaign_takes_one_import_at_a_time(gm, gm_client):
    data = zipped({"<b>Plan.md": "$$x$$"})
    assert "not a zip" in send(gm_client, gm, b"Words").text
    [page] = {send(gm_client, gm, data).url for _ in range(2)}
    assert "Other notes are being imported" in send(gm_client, gm, data, share="on").text
    for _ in range(2):
        import_notes(SimpleNamespace(should_abort=lambda: False), transfer_id=Transfer.objects.get().pk)
    assert (Note.objects.get().secret, TransferChunk.objects.count()) == (True, 0)
    assert all(words in gm_client.get(page).text for words in ("1 new", "&lt;b&gt;Plan.md", "Maths cannot be drawn"))


def test_a_gm_brings_in_their_prep_and_a_player_takes_the_journal_home(screens, start_worker, gm, player, tmp_path):
    (tmp_path / "prep.zip").write_bytes(zipped(PREP))
    gwen, pia = screens.phone(gm.user), screens.laptop(player.user)
    gwen.goto(url("journal", gm))
    gwen.get_by_role("link", name="Import or export").click()
    gwen.get_by_label("A zip of the folder").set_input_files(tmp_path / "prep.zip")
    assert_accessible(gwen)
    gwen.get_by_role("button", name="Import").click()
    expect(gwen.get_by_role("progressbar")).to_be_attached()
    start_worker()
    expect(gwen.get_by_text("3 new")).to_be_visible(timeout=60_000)
    assert_accessible(gwen)

    pia.goto(url("journal", gm))
    pia.get_by_role("link", name="Old Tetsu").click()
    expect(pia.get_by_role("img", name="His stall")).to_be_visible()
    pia.go_back()
    pia.get_by_role("link", name="Export").click()
    with pia.expect_download() as download:
        pia.get_by_role("link", name="Download the zip").click()
    assert download.value.suggested_filename == "Neon Dojo journal.zip"
