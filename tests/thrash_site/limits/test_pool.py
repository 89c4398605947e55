"""Slow pages are stood in for by ones that wait for a table which the test has locked."""

from contextlib import ExitStack
from http.client import HTTPConnection
from threading import Semaphore
from urllib.parse import urlencode
from uuid import uuid4

import psycopg
import pytest
from django.conf import settings
from django.db import connection, connections
from django.urls import reverse

from tests.cast import client_for
from tests.characters.factories import approved
from tests.combat.pages import pad_of, url
from tests.combat.scenes import begun, in_order, waited_on
from tests.support.servers import wait_for
from thrash_site.limits import pool
from thrash_site.server.handler import THREADS, is_for_a_fight
from thrash_site.server.outages import TOO_BUSY, cause_of

WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted"
TOKEN = "t" * 32


def test_a_fight_goes_on_while_slow_pages_take_all_that_they_can(server, player, other_player):
    fight = in_order(begun(approved(player), approved(other_player, name="Gorou")), "sora", "gorou")
    client = client_for(player.user)
    tap = pad_of(client, fight, "sora").fields | {"choice": "attack:kick"}
    headers = {
        "Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}; csrftoken={TOKEN}",
        "X-CSRFToken": TOKEN,
        "HX-Request": "true",
        "Content-Type": "application/x-www-form-urlencoded",
    }

    with ExitStack() as stack:

        def ask(path, form=None):
            http = HTTPConnection("127.0.0.1", server.port, timeout=60)
            stack.callback(http.close)
            http.request("POST" if form else "GET", path, form and urlencode(form, doseq=True), headers)
            return http

        outside = stack.enter_context(psycopg.connect(**connection.get_connection_params()))
        outside.execute("LOCK hub_note")
        slow = [ask(reverse("hub:journal", args=[player.campaign_id])) for _ in range(THREADS + 6)]
        wait_for(lambda: outside.execute(WAITING).fetchone()[0] >= pool.PAGE_CONNECTIONS, "the pages to block")

        assert ask(url("act", fight, "sora"), tap).getresponse().status == 204
        assert waited_on(fight) == {"gorou": "answer"}
        assert ask(url("fight", fight)).getresponse().status == 200
        assert ask(f"{settings.STATIC_URL}css/components.css").getresponse().status == 200
        assert ask(url("stream", fight)).getresponse().status == 200
        assert outside.execute(WAITING).fetchone()[0] == pool.PAGE_CONNECTIONS

        outside.rollback()
        assert {each.getresponse().status for each in slow} == {200}


def test_a_page_holds_its_slot_only_while_it_is_connected(transactional_db, monkeypatch):
    slots = Semaphore(1)
    monkeypatch.setattr(pool, "_slots", slots)
    monkeypatch.setattr(pool, "LONGEST_WAIT", 0)
    connections.close_all()

    with pool.outside_fights():
        connection.ensure_connection()
        assert not slots.acquire(blocking=False)
        connection.close()  # as while a PDF waits its turn
        assert slots.acquire(blocking=False)
        with pytest.raises(pool.NoConnectionFree) as refusal:
            connection.ensure_connection()

    assert cause_of(refusal.value) == TOO_BUSY
    assert not slots.acquire(blocking=False)


def test_what_replays_a_whole_fight_counts_as_a_page():
    ids = [uuid4(), uuid4()]

    for name, more in [("replay", []), ("replay_frame", [1]), ("script", []), ("correct_die", [])]:
        assert not is_for_a_fight(reverse(f"combat:{name}", args=[*ids, *more]))
    assert is_for_a_fight(reverse("combat:undo", args=ids))
    assert is_for_a_fight(reverse("big_screen:stream", args=["token"]))
    assert not is_for_a_fight("/nowhere/")
