"""Imports and exports as the pages do them. The test stands in for the worker."""

from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from procrastinate.contrib.django.models import ProcrastinateJob
from procrastinate.exceptions import JobAborted

from campaigns.models import Binned, Campaign, Member
from combat.lab import questions
from combat.lab import services as lab
from combat.models import LabRun
from tests.cast import client_for
from tests.characters.factories import approved
from tests.support.servers import wait_for
from tests.thrash_site.hub.transfer.luggage import exported, imported, packed, unpacked
from thrash_site.backups import database
from thrash_site.hub.bin.services import delete_campaign, empty
from thrash_site.hub.models import Transfer, TransferChunk
from thrash_site.hub.tasks import delete_expired
from thrash_site.hub.transfer import models, tasks
from thrash_site.hub.transfer.exporting import export_campaign
from thrash_site.hub.transfer.progress import Progress

POLL = {"HX-Request": "true"}


def work(stopping=False):
    for transfer in Transfer.objects.all():
        tasks.run_transfer(SimpleNamespace(should_abort=lambda: stopping), transfer_id=transfer.pk)


def jobs():
    return ProcrastinateJob.objects.filter(args__transfer_id__in=[str(each.pk) for each in Transfer.objects.all()])


def send(client, data, key=None, **fields):
    form = {"file": SimpleUploadedFile("dojo.zip", data), "once": key or uuid4(), **fields}
    return client.post(reverse("hub:start_import"), form)


@pytest.fixture
def export(campaign):
    return SimpleNamespace(
        start=reverse("hub:start_export", args=[campaign.pk]),
        page=reverse("hub:export_progress", args=[campaign.pk]),
        download=reverse("hub:download_export", args=[campaign.pk]),
    )


@pytest.fixture
def file(campaign, player):
    approved(player)
    return exported(campaign)


def test_an_export_is_asked_for_twice_made_once_and_downloaded(gm_client, export, file, monkeypatch):
    monkeypatch.setattr(models, "CHUNK_BYTES", 500)
    assert [gm_client.post(export.start).url for _ in range(2)] == [export.page] * 2
    assert jobs().count() == 1
    assert gm_client.get(export.download).url == export.page
    assert gm_client.get(export.page, headers=POLL).text.strip().startswith('<section id="progress"')

    work()
    work()

    assert gm_client.get(export.page, headers=POLL)["HX-Refresh"] == "true"
    assert export.download in gm_client.get(export.page).text
    download = gm_client.get(export.download)
    assert 'filename="Neon Dojo 2' in download["Content-Disposition"]
    assert TransferChunk.objects.count() > 1
    assert unpacked(download.content)["tables/fighters.jsonl"] == unpacked(file)["tables/fighters.jsonl"]

    gm_client.post(export.start)
    assert (Transfer.objects.get().status, TransferChunk.objects.count()) == ("queued", 0)


def test_an_export_is_only_for_who_asked_and_only_while_they_are_a_gm(gm_client, player, export):
    seat, co_gm = Member.objects.filter(pk=player.pk), client_for(player.user)
    seat.update(role=Member.Role.CO_GM)
    co_gm.post(export.start)
    work()

    assert co_gm.get(export.download).status_code == 200
    assert "No file is waiting" in gm_client.get(export.download, follow=True).text
    seat.update(role=Member.Role.PLAYER)
    assert co_gm.get(export.download).status_code == 403


def test_a_progress_page_that_is_no_longer_theirs_is_told_to_reload(gm, gm_client, player, export):
    seat, co_gm = Member.objects.filter(pk=player.pk), client_for(player.user)
    seat.update(role=Member.Role.CO_GM)
    co_gm.post(export.start)
    gm_client.post(export.start)
    expired_import = reverse("hub:import_progress", args=[uuid4()])

    seat.update(role=Member.Role.PLAYER)
    assert co_gm.get(export.page, headers=POLL)["HX-Refresh"] == "true"
    assert co_gm.get(export.page).status_code == 403

    delete_campaign(by=gm)
    for page in (export.page, expired_import):
        assert gm_client.get(page, headers=POLL)["HX-Refresh"] == "true"
        assert gm_client.get(page).status_code == 404

    work()
    empty(Binned.objects.all())
    assert not TransferChunk.objects.exists()


def test_an_archived_campaign_is_exported_and_the_file_goes_after_a_day(gm_client, export):
    Campaign.objects.update(archived=timezone.now())
    gm_client.post(export.start)
    work()
    delete_expired()
    assert gm_client.get(export.download).status_code == 200

    Transfer.objects.update(created=timezone.now() - models.KEPT)

    assert gm_client.get(export.download).url == export.page
    delete_expired()
    assert not TransferChunk.objects.exists()


def test_an_import_that_is_sent_again_or_run_again_makes_one_campaign(gm_client, file):
    key = uuid4()
    page = send(gm_client, file, key).url
    assert send(gm_client, file).url == page
    assert page in gm_client.get(reverse("hub:start_import")).text

    work()
    assert not TransferChunk.objects.exists()
    Transfer.objects.update(status="running")  # as if its worker had died just after the import's commit
    work()

    assert send(gm_client, file, key).url == page
    assert "Neon Dojo (copy) is here" in gm_client.get(page).text
    assert Campaign.objects.count() == 2
    assert send(gm_client, file, key, name="Another").url != page


def test_an_imports_page_does_not_offer_a_campaign_that_has_been_deleted(gm_client, file):
    page = send(gm_client, file).url
    work()
    campaign = Transfer.objects.get().campaign
    assert campaign.get_absolute_url() in gm_client.get(page).text

    delete_campaign(by=campaign.members.get())

    text = gm_client.get(page).text
    assert "has been deleted" in text
    assert campaign.get_absolute_url() not in text


def test_a_refusal_names_its_cause_on_the_form_or_on_the_progress_page(gm_client, file):
    assert "not a campaign export" in send(gm_client, b"Dear diary").text
    assert not Transfer.objects.exists()

    page = send(gm_client, packed(unpacked(file) | {"tables/fighters.jsonl": b""})).url
    work()

    assert "tables/fighters.jsonl does not have the 1 rows" in gm_client.get(page).text
    assert (Campaign.objects.count(), TransferChunk.objects.count()) == (1, 0)


def test_one_person_has_two_under_way(gm_client, export, file):
    gm_client.post(export.start)
    send(gm_client, file)

    assert "You already have 2 imports or exports under way" in send(gm_client, file, name="Third").text
    assert jobs().count() == 2


def test_a_stopped_worker_puts_an_import_back_and_one_that_kills_workers_is_given_up(gm_client, file):
    page = send(gm_client, file).url

    with pytest.raises(JobAborted):
        work(stopping=True)

    assert list(Transfer.objects.values_list("status", "attempts")) == [("queued", 0)]
    assert Campaign.objects.count() == 1
    Transfer.objects.update(attempts=tasks.MOST_ATTEMPTS)
    work()
    assert "The server kept stopping" in gm_client.get(page).text


def test_a_bug_fails_the_export_and_is_logged(gm_client, export, monkeypatch, caplog):
    monkeypatch.setattr(tasks, "export_campaign", lambda *arguments: 1 / 0)
    gm_client.post(export.start)

    work()

    assert "The export failed" in gm_client.get(export.page).text
    assert "ZeroDivisionError" in caplog.text


def test_a_page_that_has_waited_says_if_there_is_no_worker(gm_client, export):
    gm_client.post(export.start)
    connection.cursor().execute("DELETE FROM procrastinate_workers")
    assert "no worker" not in gm_client.get(export.page).text

    Transfer.objects.update(created=timezone.now() - timedelta(minutes=1))

    assert "no worker" in gm_client.get(export.page).text
    connection.cursor().execute("INSERT INTO procrastinate_workers DEFAULT VALUES")
    assert "no worker" not in gm_client.get(export.page).text


def test_progress_rises_to_the_end(gm, file, tmp_path):
    exporting, importing = [], []

    with (tmp_path / "dojo.zip").open("wb") as out:
        export_campaign(gm.campaign, out, Progress(exporting.append))
    imported(file, gm.user, progress=Progress(importing.append))

    for percents in (exporting, importing):
        assert percents == sorted(percents)
        assert percents[0] < 50 < percents[-2] < percents[-1] == 99


def test_pages_see_progress_while_the_imports_transaction_is_open(transactional_db, gm_client, file, monkeypatch):
    page, importing = send(gm_client, file).url, tasks.import_campaign
    monkeypatch.setattr(tasks, "PROGRESS_INTERVAL", 0)

    def import_and_roll_back(**arguments):
        with tasks.transaction.atomic():
            importing(**arguments)
            wait_for(lambda: 'aria-valuenow="99"' in gm_client.get(page).text, "the bar to fill")
            raise tasks.Refused("Rolled back.")

    monkeypatch.setattr(tasks, "import_campaign", import_and_roll_back)
    work()

    assert list(Transfer.objects.values_list("problem", "percent")) == [("Rolled back.", 99)]


def test_a_backup_has_no_waiting_files(transactional_db, gm_client, file, tmp_path):
    send(gm_client, file)

    tables = database.back_up(tmp_path / "backup.zip").tables

    assert [tables[model._meta.db_table].size for model in (Transfer, TransferChunk)] == [0, 0]


def test_a_long_lab_run_does_not_hold_up_an_export(start_worker, gm, gm_client, export):
    plan = questions.grid(gm.campaign, questions.contenders(gm.campaign)[:2], strength="contender", fights=20_000)
    lab.queue(member=gm, title="A long duel", plan=plan)
    start_worker()
    wait_for(LabRun.objects.filter(status="running").exists, "the run to start")

    gm_client.post(export.start)

    wait_for(Transfer.objects.filter(status="done").exists, "the export")
    assert LabRun.objects.get().status == "running"
