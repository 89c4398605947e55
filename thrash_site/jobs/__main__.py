"""What `process.running` starts. Its argument, if it has one, is the directory for backups."""

import os
import signal
import sys
import threading
import time
from pathlib import Path

import django

from thrash_site.jobs.process import STOP_TIMEOUT


def _stop_with_the_server() -> None:
    """The server's end of the pipe closes however the server ends, `kill -9` included."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_TIMEOUT)
    os._exit(1)  # the database has gone too, or a job will not stop


def main() -> None:
    threading.Thread(target=_stop_with_the_server, daemon=True).start()
    django.setup()

    from django.db import connection

    from thrash_site.backups.automatic import BackupDirectory
    from thrash_site.jobs import worker

    worker.run(BackupDirectory(Path(sys.argv[1])) if sys.argv[1:] else None)
    connection.close_pool()  # type: ignore[attr-defined]


if __name__ == "__main__":
    main()
