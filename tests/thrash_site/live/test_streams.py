import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing, nullcontext, suppress
from http.client import HTTPConnection

import pytest
from django.conf import settings
from django.db import transaction
from django.utils.safestring import mark_safe
from hypothesis import given
from hypothesis import strategies as st

from tests.cast import client_for
from tests.thrash_site.live.scoreboard import write
from thrash_site import live
from thrash_site.limits.pool import PAGE_CONNECTIONS
from thrash_site.live import cursors
from thrash_site.live.dispatcher import Subscriber, dispatcher
from thrash_site.live.streams import _events
from thrash_site.live.updates import Outbox, event


@pytest.fixture
def open_stream(server, pia):
    cookie = f"{settings.SESSION_COOKIE_NAME}={client_for(pia).session.session_key}"
    with ExitStack() as stack:

        def open_stream(path="/stream/"):
            http = HTTPConnection("127.0.0.1", server.port, timeout=15)
            stack.callback(http.close)
            http.request("GET", path, headers={"Cookie": cookie})
            return http.getresponse()

        yield open_stream


def next_update(response):
    for line in response:
        if line == b"event: update\n":
            return json.loads(response.readline().removeprefix(b"data: "))
    return None


def test_a_stream_gets_only_what_changed_and_only_once_it_is_committed(open_stream):
    write("score", "0 to 0")
    write("panel", "Ready")
    stream = open_stream()
    assert next_update(stream)["regions"] == {"score": "0 to 0", "panel": "Ready"}

    with suppress(RuntimeError), transaction.atomic():
        write("panel", "Never happened")
        raise RuntimeError
    write("secret", "Changes nothing for Pia")
    write("score", "1 to 0")

    assert next_update(stream)["regions"] == {"score": "1 to 0"}


def test_a_heartbeat_follows_each_update_so_that_safari_lets_it_through(settings, monkeypatch):
    settings.LIVE_HEARTBEAT = 3600
    monkeypatch.setattr(dispatcher, "connected", nullcontext)
    viewer = Subscriber("all", frozenset(), None, Outbox(0), {})

    async def listen():
        async with asyncio.timeout(60), aclosing(_events([viewer], "Pia")) as events:
            for score in ("0 to 0", "1 to 0"):
                viewer.outbox.put(live.Update({"score": score}))
                viewer.news.set()
                assert (await anext(events)).startswith(b"event: update")
                assert (await anext(events)).startswith(b"event: heartbeat")

    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
        thread.submit(asyncio.run, listen()).result()


def test_an_audience_is_rendered_once_and_its_streams_hold_no_connections(open_stream):
    streams = []
    for _ in range(PAGE_CONNECTIONS + 2):
        streams.append(open_stream("/counted/"))
        (before,) = {next_update(stream)["regions"]["renders"] for stream in streams}

    live.publish("board")

    assert {next_update(stream)["regions"]["renders"] for stream in streams} == {str(int(before) + 1)}


def test_what_a_batch_keeps_lasts_until_its_topic_is_published_or_a_stream_opens(open_stream):
    stream = open_stream("/keeping/")
    next_update(stream)

    write("score", "1 to 0")
    assert next_update(stream)["regions"].keys() == {"score"}

    write("score", "2 to 0", topic="club")
    assert next_update(stream)["regions"].keys() == {"score", "kept"}

    next_update(open_stream("/keeping/"))
    assert next_update(stream)["regions"].keys() == {"kept"}


def test_stopping_the_server_ends_open_streams(server, open_stream):
    stream = open_stream()
    next_update(stream)

    assert server.stop() == 0

    assert next_update(stream) is None
    assert "graceful shutdown exceeded" not in server.output


@pytest.mark.urls("tests.thrash_site.live.scoreboard")
def test_without_asgi_a_stream_sends_the_present_state_and_ends(server, pia):
    write("log", "<li>Seen</li>")
    write("log", "<li>New</li>")
    client = client_for(pia)

    body = client.get("/stream/", {"after": cursors.seal(1)}).text

    assert "New" in body
    assert "Seen" not in body
    assert body.endswith("event: reconnect\ndata: {}\n\n")
    assert client.get("/stream/", {"after": "1\0"}).status_code == 400


def test_a_slow_viewer_skips_states_but_no_entries():
    outbox = Outbox(cursor=1)
    entries = [live.LogItem(number, f"Hit {number}") for number in (1, 2, 3)]

    outbox.put(live.Update({"score": "old"}, entries[:2]))
    outbox.put(live.Update({"score": "new"}, entries))

    update = json.loads(outbox.take().partition(b"data: ")[2])
    assert update["regions"] == {"score": "new"}
    assert [entry["html"] for entry in update["entries"]] == ["Hit 2", "Hit 3"]
    assert outbox.take() == b""


@given(st.integers(0, 2**63 - 1))
def test_a_sealed_cursor_holds_its_number_without_showing_it(cursor):
    assert cursors.unseal(cursors.seal(cursor)) == cursor
    assert abs(int(cursors.seal(cursor + 1)[16:], 16) - int(cursors.seal(cursor)[16:], 16)) > 1000


@given(st.text() | st.text("0123456789abcdef", min_size=32, max_size=32))
def test_anything_else_is_not_a_sealed_cursor(text):
    with pytest.raises(ValueError):  # noqa: PT011
        cursors.unseal(text)


@given(st.text())
def test_an_event_is_one_line_of_json_whatever_its_text(text):
    data = {"regions": {"safe": mark_safe(f'<p class="a">\r\n{text}’</p>'), "shown": None}, "entries": [text]}
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    assert event("update", **data) == f"event: update\ndata: {written}\n\n".encode()
