"""Printing in another process, so that a second of layout never holds up the live updates of a fight."""

import hashlib
import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe

from thrash_site.pdf.render import PdfUnavailable

PATIENCE = 60  # seconds to wait for a turn, and again for the PDF


class Cache:
    """The most recently used PDFs that fit in `capacity` bytes."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._pdfs: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: bytes) -> bytes | None:
        with self._lock:
            if key in self._pdfs:
                self._pdfs.move_to_end(key)
            return self._pdfs.get(key)

    def put(self, key: bytes, pdf: bytes) -> None:
        with self._lock:
            self._pdfs[key] = pdf
            while sum(map(len, self._pdfs.values())) > self.capacity:
                self._pdfs.popitem(last=False)


class Worker:
    def __init__(self) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "thrash_site.pdf", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the server, which then stops this
            )

    def ask(self, html: str) -> bytes | PdfUnavailable:
        self._pipe.send(html)
        if not self._pipe.poll(PATIENCE):
            return PdfUnavailable("This document took too long to print.")
        answer: bytes | PdfUnavailable = self._pipe.recv()
        return answer

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._pipe.close()


class Printer:
    def __init__(self, cache_bytes: int = 32 * 2**20) -> None:
        self.worker: Worker | None = None
        self._cache = Cache(cache_bytes)
        self._turn = threading.Lock()

    @contextmanager
    def warm(self) -> Iterator[None]:
        """Have the worker load WeasyPrint now, and not when the first player is waiting."""
        self.worker = self.worker or Worker()
        try:
            yield
        finally:
            self._dismiss()

    def print(self, html: str) -> bytes:
        key = hashlib.sha256(html.encode()).digest()
        if pdf := self._cache.get(key):
            return pdf
        if not self._turn.acquire(timeout=PATIENCE):
            raise PdfUnavailable("Too many documents are waiting to print. Try again in a minute.")
        try:
            pdf = self._cache.get(key) or self._print_afresh(html)
            self._cache.put(key, pdf)
        finally:
            self._turn.release()
        return pdf

    def _print_afresh(self, html: str) -> bytes:
        answer: bytes | PdfUnavailable = PdfUnavailable(
            "This document could not be printed. The server's log says why."
        )
        for _ in range(2):  # a worker may have died while idle, through no fault of this document
            self.worker = self.worker or Worker()
            with suppress(EOFError, OSError):
                answer = self.worker.ask(html)
                break
            self._dismiss()
        if isinstance(answer, PdfUnavailable):
            self._dismiss()  # it may be stuck, and a new one will find libraries installed since
            raise answer
        return answer

    def _dismiss(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            worker.stop()


printer = Printer()
