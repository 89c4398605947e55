"""Several web processes on one socket. Run as a module, this is one of them."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time

import django

from thrash_site.pdf.worker import printer
from thrash_site.server import web

logger = logging.getLogger(__name__)


def _start(listener: socket.socket) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(listener.fileno())],
        stdin=subprocess.PIPE,
        pass_fds=[listener.fileno()],
        start_new_session=True,  # Ctrl-C is for the parent, which then stops these
    )


def supervise(listener: socket.socket, count: int) -> None:
    """Keep `count` workers running until interrupted."""
    workers = [_start(listener) for _ in range(count)]
    try:
        while True:
            time.sleep(1)
            for place, worker in enumerate(workers):
                if worker.poll() is not None:
                    logger.warning("A web process ended with status %s. Starting another.", worker.returncode)
                    workers[place] = _start(listener)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.communicate()


def _follow_parent() -> None:
    """Its end of the pipe closes even when it is killed, and a worker left behind would hold the port."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    with web.until_stopped(), printer.warm():
        threading.Thread(target=_follow_parent, daemon=True).start()
        django.setup()
        with web.closing_the_pool():
            web.serve(socket.socket(fileno=int(sys.argv[1])))
