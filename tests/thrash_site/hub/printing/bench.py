"""CPU time for a chronicle and a search, on Linux: `.venv/bin/pytest -s tests/thrash_site/hub/printing/bench.py`."""

import io
import os
import random
import time
from pathlib import Path
from statistics import median

from django.db import connection
from django.utils import timezone
from pypdf import PdfReader

from campaigns.models import GameSession
from campaigns.rulebook.topics import topics
from tests.thrash_site.hub.journal.desk import url as journal_url
from tests.thrash_site.hub.journal.desk import write
from tests.thrash_site.hub.printing.paper import url

WORDS = [word for topic in topics().values() for word in topic.plain_text.split() if word.isalpha()]
dice = random.Random(1)


def prose(words):
    return "\n\n".join(" ".join(dice.choices(WORDS, k=50)) for _ in range(words // 50))


def cpu_of(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def timed(client, address, pid):
    """Seconds of CPU in this process and in that one, and the response."""
    here, there = time.process_time(), cpu_of(pid)
    response = client.get(address)
    assert response.status_code == 200
    return time.process_time() - here, cpu_of(pid) - there, response


def report(name, runs):
    web, other = (1000 * median(run[n] for run in runs) for n in (0, 1))
    print(f"\n{name}: web process {web:.0f} ms, other process {other:.0f} ms", end="")


def test_a_long_campaign(gm, gm_client, warm_printer):
    for number in range(1, 151):
        night = GameSession.objects.create(
            campaign=gm.campaign, number=number, recap=prose(300), finished=timezone.now()
        )
        write(gm, f"Note {number}", prose(150), sessions=[night])

    run = timed(gm_client, url("chronicle", gm), warm_printer.quick.worker.process.pid)
    report(f"A chronicle of {len(PdfReader(io.BytesIO(run[2].content)).pages)} pages", [run])
    with connection.cursor() as cursor:
        (postgres,) = cursor.execute("SELECT pg_backend_pid()").fetchone()
    search = f"{journal_url('search', gm)}?q=knock+fight"
    report("The first search", [timed(gm_client, search, postgres)])
    report("Later searches", [timed(gm_client, search, postgres) for _ in range(9)])
