import asyncio
import os
from contextlib import ExitStack, contextmanager

import pytest
from django.db import connection, connections

from benchmarks.chromium import system_browser
from tests.support.servers import HOST, AppServer, ThrashServer, Worker, wait_for
from thrash_site.server.data import throwaway_directory

# No page lives long enough to repay a graphics card or an optimising compiler.
THRIFT = ["--disable-gpu", "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=16"]
# Whatever starts a browser, PostgreSQL or a server asks for one of these, directly or through another fixture.
SLOW_FIXTURES = {"browser", "db", "transactional_db", "postgres", "data_directory"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if SLOW_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def _chromium():
    from playwright.sync_api import expect, sync_playwright

    from tests.support.screens import PATIENCE_MS

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        chromium = playwright.chromium.launch(
            executable_path=system_browser(), args=[rules, "--no-proxy-server", *THRIFT]
        )
        loop = asyncio.get_running_loop()
        yield chromium, loop
        asyncio._set_running_loop(loop)
        chromium.close()


@pytest.fixture
def browser(request):
    """Playwright leaves its event loop marked as running, and Django then takes the test for async code.

    So the mark is there only during a browser test, and the ORM is told to put up with it.
    """
    chromium, loop = request.getfixturevalue("_chromium")
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    asyncio._set_running_loop(loop)
    yield chromium
    connections.close_all()
    asyncio._set_running_loop(None)
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture(scope="session")
def test_database_url(postgres, django_db_setup):
    return f"{postgres.url.rpartition('/')[0]}/{connection.settings_dict['NAME']}"


@pytest.fixture(scope="session")
def _app_server(test_database_url):
    server = AppServer(test_database_url).start()
    yield server
    server.stop()


def database_is_idle():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND state <> 'idle' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is None


@contextmanager
def lend(server):
    """One test's use of a long-lived server. A traceback in the server fails the test."""
    if not server.running:
        server.start()
    earlier = server.output
    yield server
    wait_for(database_is_idle, "the server's last queries")  # or emptying the tables could deadlock with them
    printed = server.output.removeprefix(earlier)
    assert "Traceback" not in printed, printed


@pytest.fixture
def server(_app_server, transactional_db):
    """The app under uvicorn, on the test's database. It has `url`, `kill()` and `start()`."""
    with lend(_app_server):
        yield _app_server


@pytest.fixture
def start_worker(transactional_db, test_database_url):
    """`start_worker()` does the test's background jobs until it ends. A traceback in the worker fails the test."""
    workers = []

    def start(**variables):
        workers.append(Worker(test_database_url, **variables))
        return workers[-1].start()

    yield start
    for worker in workers:
        worker.stop()
    assert not [worker.output for worker in workers if "Traceback" in worker.output]


@pytest.fixture
def screens_for(browser):
    """`screens_for(a_server)` is like `screens`, for a server that the test started."""
    from tests.support.screens import Screens

    with ExitStack() as stack:

        def open_screens(server):
            screens = Screens(browser, server.url)
            stack.callback(screens.close)
            return screens

        yield open_screens


@pytest.fixture
def screens(server, screens_for):
    """Opens laptops and phones on `server`. A console error, page error or CSP violation fails the test."""
    return screens_for(server)


@pytest.fixture
def data_directory():
    """Unlike `tmp_path`, PostgreSQL's user can reach this when the tests run as root."""
    with throwaway_directory() as directory:
        yield directory


@pytest.fixture
def start_thrash(data_directory):
    """`start_thrash("demo")` runs the true command until the test ends."""
    with ExitStack() as stack:

        def start(*arguments, env=None):
            server = ThrashServer(*arguments, env={"THRASH_DATA": str(data_directory), **(env or {})})
            stack.callback(server.stop)
            return server.start()

        yield start


@pytest.fixture
def fresh_server(start_thrash, data_directory):
    """`thrash serve` on its first run. It has `setup_link`; open it with `screens_for(fresh_server)`."""
    return start_thrash("serve", "--data", data_directory)
