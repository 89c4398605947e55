from contextlib import ExitStack

import pytest

from tests.other_browsers import drivers

LAPTOP, PHONE = (1366, 860), (500, 860)  # neither makes its window as narrow as a real phone


@pytest.fixture(params=[drivers.firefox, drivers.webkit])
def open_page(request, tmp_path_factory, monkeypatch):
    """`open_page(server, user)` starts a browser with a profile of its own. An uncaught error fails the test."""
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")  # for Selenium's talk with its driver
    pages = []
    with ExitStack() as stack:

        def open_page(server, user=None, *, phone=False):
            home = tmp_path_factory.mktemp("browser")
            pages.append(page := stack.enter_context(request.param(server, home, PHONE if phone else LAPTOP)))
            if user:
                page.sign_in(user)
            return page

        yield open_page
        assert [errors for page in pages if (errors := page.run("return sessionStorage.errors"))] == []
