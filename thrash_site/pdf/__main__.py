"""The worker process: answers each document with its PDF, until the server that started it goes away."""

import gc
import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from thrash_site.pdf.render import PdfUnavailable, load_weasyprint, render_pdf

os.nice(10)  # a fight comes before a print job
# Layout makes a great many objects and frees few, so garbage is collected between documents and seldom during one.
# With Python's default thresholds, a sheet takes a quarter longer: 0.44 s of CPU in place of 0.35 s.
gc.set_threshold(200_000)
with suppress(PdfUnavailable):
    load_weasyprint()
gc.freeze()

with Connection(int(sys.argv[1])) as server, suppress(EOFError, ConnectionError):
    while True:
        try:
            server.send(render_pdf(server.recv()))
        except PdfUnavailable as error:
            server.send(error)
        gc.collect()
