"""Opening a server to phones. 127.0.0.2 stands in for its address on the local network."""

import os
import re
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

import pytest
from django.urls import reverse

from campaigns.rulebook.options import Options
from campaigns.services import create_invite
from tests.cast import client_for
from tests.support.servers import wait_for
from thrash_site.cli.hosting import Site
from thrash_site.server import lan
from thrash_site.server.phones import FILE_NAME

LAN = "127.0.0.2"
SWITCH = "/phones/"
PASSWORD = "a long walk to the dojo"


class Visitor:
    """Keeps cookies, and sends what a browser would for the CSRF check."""

    def __init__(self, host, port):
        self.host, self.port, self.cookies = host, port, SimpleCookie()

    def send(self, path, form=None, **headers):
        headers["Cookie"] = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        if form is not None:
            headers.setdefault("Origin", f"http://{self.host}:{self.port}")
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        connection = HTTPConnection(self.host, self.port, timeout=30)
        connection.request("GET" if form is None else "POST", path, form and urlencode(form), headers)
        response = connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def read(self, path):
        return self.send(path).read().decode()

    def fill_in(self, path, **typed):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.read(path)))
        return self.send(path, hidden | typed)


def is_listening(port):
    with socket.socket() as handle:
        return handle.connect_ex((LAN, port)) == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_the_owner_opens_and_closes_a_running_server(start_thrash, workers):
    server = start_thrash("serve", "--no-worker", "--workers", workers, env={"THRASH_LAN_ADDRESS": LAN})
    laptop, phone = Visitor("127.0.0.1", server.port), Visitor(LAN, server.port)
    laptop.fill_in(urlsplit(server.setup_link).path, username="Gwen", password=PASSWORD, again=PASSWORD)
    campaign = {"name": "Dojo", "starting_level": 1, "groove": Options().groove}
    table = laptop.fill_in(reverse("campaigns:create"), **campaign).headers["Location"]
    assert not is_listening(server.port)

    laptop.send(SWITCH, {"to": "open"})
    wait_for(lambda: is_listening(server.port), "the second socket")
    assert {phone.send("/sign-in/").status for _ in range(12)} == {200}  # whichever process takes it
    assert phone.send("/sign-in/", Host="elsewhere.test").status == 400
    refused_host = server.output  # which Django logs
    assert phone.send("/sign-in/", {"username": "Gwen"}, Origin="http://elsewhere.test").status == 403
    assert phone.fill_in("/sign-in/", username="Gwen", password=PASSWORD).status == 302
    assert "cut you off" in phone.send(SWITCH, {"to": "closed"}).read().decode()
    stream = phone.send(f"{table}stream/")
    assert stream.headers["Content-Type"].startswith("text/event-stream")

    laptop.send(SWITCH, {"to": "closed"})
    with pytest.raises((HTTPException, ConnectionError)):
        stream.read()
    wait_for(lambda: not is_listening(server.port), "the second socket to close")
    assert "Phones cannot join yet" in laptop.read("/")

    laptop.send(SWITCH, {"to": "open"})
    wait_for(lambda: is_listening(server.port), "the second socket to come back")
    assert server.stop() == 0
    assert "Traceback" not in server.output.removeprefix(refused_host)

    if workers == 1:
        server.start()
        assert f"join at http://{LAN}:{server.port}" in server.output
        wait_for(lambda: is_listening(server.port), "the next start to open it")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as handle:
        yield handle


@pytest.fixture
def file(settings, tmp_path, monkeypatch, listener):
    monkeypatch.setenv("THRASH_LAN_ADDRESS", LAN)
    settings.PHONES_FILE, settings.PHONES_PORT = str(tmp_path / FILE_NAME), listener.getsockname()[1]
    return tmp_path / FILE_NAME


@pytest.fixture
def owner(gm):
    gm.user.is_superuser = True
    gm.user.save()
    return client_for(gm.user)


def test_links_follow_the_switch(owner, file, settings, campaign):
    create_invite(campaign=campaign, lifetime=None)
    table, address = reverse("campaigns:members", args=[campaign.pk]), f"http://{LAN}:{settings.PHONES_PORT}"
    assert "Open to phones" in owner.get(table, HTTP_HOST="127.0.0.1").text

    assert owner.post(SWITCH, {"to": "open"}, HTTP_HX_REQUEST="true").headers["HX-Refresh"]
    assert f'value="{address}/' in owner.get(table).text
    assert f'value="{address}"' in owner.get("/").text

    owner.post(SWITCH, {"to": "closed"})
    assert address not in owner.get(table).text + owner.get("/").text


def test_nobody_else_is_offered_it(player_client, file):
    assert SWITCH not in player_client.get("/").text
    assert player_client.post(SWITCH, {"to": "open"}).status_code == 403
    assert not file.exists()


def test_it_is_not_offered_through_a_proxy(owner, file):
    assert SWITCH in owner.get("/").text
    assert SWITCH not in owner.get("/", HTTP_X_FORWARDED_FOR="127.0.0.3").text
    assert owner.post(SWITCH, {"to": "open"}, HTTP_X_FORWARDED_FOR="127.0.0.3").status_code == 422
    assert not file.exists()


@pytest.mark.parametrize(("addresses", "why"), [([], "on no network"), (["wifi"], "must look like")])
def test_with_no_address_it_stays_closed_and_says_why(owner, file, monkeypatch, addresses, why):
    monkeypatch.setattr(lan, "addresses", lambda: addresses)

    assert why in owner.post(SWITCH, {"to": "open"}).text
    assert not file.exists()


def test_so_it_does_when_another_program_has_the_port(owner, file, settings):
    with closing(socket.create_server((LAN, settings.PHONES_PORT))):
        assert "Cannot use port" in owner.post(SWITCH, {"to": "open"}).text
    assert not file.exists()


@pytest.mark.parametrize(
    ("variables", "on_lan", "no_lan", "is_open"),
    [
        ({}, False, False, True),
        ({}, False, True, False),
        ({}, True, False, None),
        ({"THRASH_PUBLIC_URL": "https://arcade.test"}, False, False, None),
        ({"THRASH_PROXIES": "127.0.0.1"}, False, False, None),
    ],
)
def test_flags_and_proxies_outrank_the_last_choice(tmp_path, listener, variables, on_lan, no_lan, is_open):
    (tmp_path / FILE_NAME).touch()

    with patch.dict(os.environ, variables):
        phones = Site(listener, "", "", on_lan).offering_phones(tmp_path, start_closed=no_lan).phones

    assert (phones and phones.is_open) is is_open
