import threading

import pytest
from django.db import OperationalError

from thrash_site import chores

calls = threading.Semaphore(0)
outcomes = []


def chore():
    calls.release()
    if outcomes:
        raise outcomes.pop(0)


@pytest.fixture
def running(settings, monkeypatch):
    settings.CHORES = {"sweep": f"{__name__}.chore"}
    monkeypatch.setattr(chores, "import_string", lambda path: chore)
    monkeypatch.setattr(chores, "LOOK_AGAIN", 600)
    monkeypatch.setattr(chores, "stopping", threading.Event())
    monkeypatch.setattr(chores, "_threads", [])
    yield
    chores.stop()
    assert not any(thread.is_alive() for thread in chores._threads)


def test_a_chore_runs_at_the_start_and_when_woken_whatever_went_wrong_before(
    running, db, django_capture_on_commit_callbacks, caplog
):
    outcomes[:] = [OperationalError("gone"), KeyError("a bug")]
    chores.start()

    for _ in range(3):
        assert calls.acquire(timeout=30)
        with django_capture_on_commit_callbacks(execute=True):
            chores.wake("sweep")

    assert [record.levelname for record in caplog.records] == ["WARNING", "ERROR"]
