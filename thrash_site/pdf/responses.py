from django.db import connection
from django.http import HttpResponse
from django.template.loader import render_to_string

from thrash_site.downloads import disposition
from thrash_site.pdf.render import PdfUnavailable
from thrash_site.pdf.worker import DocumentTooLong, printer


def pdf_response(html: str, *, filename: str) -> HttpResponse:
    """The PDF, or a page that says why there is none. `filename` may be anything that a user typed."""
    if not connection.in_atomic_block:
        connection.close()  # back to the pool while this waits its turn
    try:
        pdf = printer.print(html)
    except PdfUnavailable as error:
        status = 422 if isinstance(error, DocumentTooLong) else 503
        page = render_to_string("pdf/unavailable.html", {"reason": error, "status": status})
        return HttpResponse(page, status=status)
    headers = {"Content-Disposition": disposition(filename, "pdf"), "Cache-Control": "private, no-cache"}
    # In place of the pages' policy, which Safari would apply to its PDF viewer and so shrink it to a strip.
    headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return HttpResponse(pdf, content_type="application/pdf", headers=headers)
