import shutil
from types import SimpleNamespace
from uuid import uuid4

import psycopg
import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from playwright.sync_api import expect

from characters.services import ledger
from tests.characters.factories import approved
from tests.support.screens import assert_accessible
from thrash_site.server.outages import DISK_FULL, NO_DATABASE, cause_of

FILL_THE_DISK = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON characters_ledgerentry EXECUTE FUNCTION no_room()
"""


def test_a_full_disk_is_named_and_the_same_form_works_once_there_is_room(gm_client, player, caplog):
    sora = approved(player)
    form = {"once": uuid4(), "amount": 2, "what": "destiny", "direction": 1, "reason": "For the noodles"}
    url = reverse("characters:adjust", args=[sora.campaign_id, sora.pk])
    gm_client.raise_request_exception = False

    connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE;" + FILL_THE_DISK)
    refused = gm_client.post(url, form)
    connection.cursor().execute("DROP FUNCTION no_room CASCADE")
    gm_client.post(url, form)

    assert refused.status_code == 503
    assert "disk is full" in refused.text
    assert ledger.balance(sora).destiny == 5 + 2


def test_a_lost_database_is_named_and_the_page_comes_back(screens, postgres, gm):
    screens.allow("status of 503")
    laptop, name = screens.laptop(gm.user), connection.settings_dict["NAME"]
    laptop.goto(reverse("hub:home"))

    with psycopg.connect(postgres.url, autocommit=True) as outside:
        outside.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            outside.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'server'")
            laptop.reload()
            expect(laptop.get_by_text("has lost its database")).to_be_visible()
            assert_accessible(laptop)
        finally:
            outside.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    laptop.get_by_role("link", name="Reload").click()
    expect(laptop.get_by_text("Neon Dojo").first).to_be_visible()


@pytest.mark.parametrize(("free", "cause"), [(2**20, DISK_FULL), (2**30, NO_DATABASE)])
def test_a_database_that_has_stopped_for_lack_of_room_is_a_full_disk(db, monkeypatch, free, cause):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))

    assert cause_of(OperationalError("couldn't get a connection")) == cause


@pytest.mark.parametrize("cause", [psycopg.errors.DeadlockDetected(), psycopg.errors.ProgramLimitExceeded()])
def test_a_bug_is_not_passed_off_as_an_outage(cause):
    error = OperationalError()
    error.__cause__ = cause

    assert cause_of(error) is None
