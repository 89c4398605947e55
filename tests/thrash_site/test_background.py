import threading

import pytest
from django.db import OperationalError

from thrash_site import background

calls = threading.Semaphore(0)
outcomes = []


def work():
    calls.release()
    if outcomes:
        raise outcomes.pop(0)


@pytest.fixture
def running(settings, monkeypatch):
    settings.BACKGROUND_THREADS = {"sweep": f"{__name__}.work"}
    monkeypatch.setenv("THRASH_WORKER", "off")
    monkeypatch.setattr(background, "import_string", lambda path: work)
    monkeypatch.setattr(background, "POLL_INTERVAL", 600)
    monkeypatch.setattr(background, "stopping", threading.Event())
    monkeypatch.setattr(background, "_threads", [])
    yield
    background.stop()
    assert not any(thread.is_alive() for thread in background._threads)


def test_a_thread_works_at_the_start_and_when_woken_whatever_went_wrong_before(
    running, db, django_capture_on_commit_callbacks, caplog
):
    outcomes[:] = [OperationalError("gone"), KeyError("a bug")]
    background.start()

    for _ in range(3):
        assert calls.acquire(timeout=30)
        with django_capture_on_commit_callbacks(execute=True):
            background.wake("sweep")

    assert [record.levelname for record in caplog.records] == ["WARNING", "ERROR"]
