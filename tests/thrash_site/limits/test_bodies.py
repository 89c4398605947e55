"""Bodies are refused before they are read: each request here stops sending, and still gets its answer."""

import socket
from http.client import HTTPResponse

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from tests.cast import client_for
from tests.characters.factories import approved
from thrash_site.limits.bodies import MEGABYTE


def answer_to(server, path, header, body=b"", *, user=None):
    cookie = f"{settings.SESSION_COOKIE_NAME}={client_for(user).session.session_key if user else 'x' * 32}"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n{header}\r\n\r\n".encode() + body)
        with HTTPResponse(line) as response:
            response.begin()
            return response.status, response.read().decode()


@pytest.fixture
def sora(server, player):
    return approved(player)


def test_too_much_is_refused_before_it_has_come(server, player, sora):
    form, portrait = (
        reverse("accounts:sign_in"),
        reverse("characters:change_portrait", args=[sora.campaign_id, sora.pk]),
    )
    two, many = (f"Content-Length: {size * MEGABYTE}" for size in (2, 5000))
    endless = b"%x\r\n%s\r\n" % (MEGABYTE + 1, b"x" * (MEGABYTE + 1))

    for (status, page), reason in [
        (answer_to(server, form, two), "That form holds over 1 MB"),
        (answer_to(server, "/nowhere/", two), "That form holds over 1 MB"),
        (answer_to(server, form, "Transfer-Encoding: chunked", endless), "That form holds over 1 MB"),
        (answer_to(server, portrait, two), "Sign in before you send a file"),
        (answer_to(server, portrait, many, user=player.user), "That file is over 25 MB"),
    ]:
        assert (status, reason in page) == (413, True), reason


def test_a_garbled_request_is_refused_under_asgi_too(server):
    assert answer_to(server, "/%00/", "Content-Length: 0")[0] == 400
    assert answer_to(server, "/nowhere/", "Content-Length: 0")[0] == 404


def test_a_browser_shows_why_and_a_file_within_its_limit_reaches_the_view(screens, player, sora, tmp_path):
    screens.allow("413")
    page = screens.phone(player.user)

    for megabytes, answer in [(2, "1 MB"), (20, "That file is over 1 MB. Go back and choose a smaller one.")]:
        page.goto(reverse("characters:import", args=[sora.campaign_id]))
        (tmp_path / "a.txt").write_bytes(b"x" * megabytes * MEGABYTE)
        page.set_input_files("[name=file]", tmp_path / "a.txt")
        with page.expect_response(lambda response: response.request.method == "POST") as sent:
            page.get_by_role("button", name="Read it").click()

        assert sent.value.status == (200 if megabytes == 2 else 413)
        expect(page.locator("main")).to_contain_text(answer)
