"""The real `thrash serve` on throwaway data, and Django in this process on the same database."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thrash_site.server import data, migrating, web
from thrash_site.server.postgres import PrivatePostgres

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT = 120  # seconds


class Rig:
    """The server under test, which can be stopped and started again."""

    def __init__(self, directory: Path, postgres: PrivatePostgres) -> None:
        self.directory, self.postgres = directory, postgres
        self.log = directory / "server.log"
        self.port = 0
        self.server: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """On a free port first, and on the same one after a kill. The server watches the database, as for a group."""
        env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        command = ["-m", "thrash_site.cli", "serve", "--data", str(self.directory), "--port", str(self.port)]
        with self.log.open("ab") as log:
            earlier = log.tell()
            self.server = subprocess.Popen(
                [sys.executable, *command], cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + TIMEOUT
        while not (ready := re.search(rb"127\.0\.0\.1:(\d+).*Ctrl-C", self.log.read_bytes()[earlier:], re.DOTALL)):
            if self.server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.02)
        self.port = int(ready[1])

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        if self.server:
            self.server.send_signal(how)
            self.server.wait(TIMEOUT)

    def megabytes(self) -> float:
        """The web process's resident memory."""
        assert self.server
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)])) / 1024


@contextmanager
def rig() -> Iterator[Rig]:
    for name in [name for name in os.environ if name == "DATABASE_URL" or name.startswith("THRASH_")]:
        del os.environ[name]
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # the drivers read the database between taps
    with web.until_interrupted(), data.throwaway_directory() as directory, data.environment(directory) as postgres:
        assert postgres
        with web.database() as direct:
            migrating.migrate(direct)
        running = Rig(directory, postgres)
        with web.closing_the_pool():
            try:
                running.start()
                yield running
            finally:
                running.stop()
