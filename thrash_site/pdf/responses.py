import re
import unicodedata
from urllib.parse import quote

from django.db import connection
from django.http import HttpResponse
from django.template.loader import render_to_string

from thrash_site.pdf.render import PdfUnavailable
from thrash_site.pdf.worker import printer


def pdf_response(html: str, *, filename: str) -> HttpResponse:
    """The PDF, or a page that says why there is none. `filename` may be anything that a user typed."""
    if not connection.in_atomic_block:
        connection.close()  # back to the pool while this waits its turn
    try:
        pdf = printer.print(html)
    except PdfUnavailable as error:
        return HttpResponse(render_to_string("pdf/unavailable.html", {"reason": error}), status=503)
    headers = {"Content-Disposition": disposition(filename), "Cache-Control": "private, no-cache"}
    return HttpResponse(pdf, content_type="application/pdf", headers=headers)


def disposition(filename: str) -> str:
    words = re.findall(r"[\w'()-]+", unicodedata.normalize("NFC", filename.removesuffix(".pdf")))
    name = " ".join(words)[:60].strip() or "thrash"
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = " ".join(re.findall(r"[\w'()-]+", plain)) or "thrash"
    header = f'inline; filename="{plain}.pdf"'
    return header if plain == name else f"{header}; filename*=UTF-8''{quote(name)}.pdf"
