"""Removing a throwaway data directory, and stopping its PostgreSQL, after the command that made it was killed."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thrash_site.server.postgres import PrivatePostgres


@contextmanager
def removed_if_killed(directory: Path) -> Iterator[None]:
    """A shell waits on a pipe from this process. The pipe closes however this process ends, `kill -9` included."""
    command = ["/bin/sh", "-c", 'read -r line; exec "$@"', "sh", sys.executable, "-m", __name__, str(directory)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True) as shell:
        try:
            yield
        finally:
            shell.kill()


if __name__ == "__main__":
    PrivatePostgres(Path(sys.argv[1])).stop()
    shutil.rmtree(sys.argv[1])
