"""HTML to tagged PDF, through WeasyPrint. Knows nothing of the game.

    pdf_response(html, filename="Mika.pdf")      in a view: a warm worker process prints it, cached by content
    render_pdf(html)                             in this process
    render_template_pdf("sheet.html", context)   on the command line: needs no database and no secret key

A document can load `data:` URLs and our static files, and nothing else. It names a static file just as a page does:
`{% static 'css/sheet.css' %}`, or in CSS `url("/static/fonts/barlow/Barlow-Bold.ttf")` or a path relative to the
stylesheet. Inline <style> is fine, as no content security policy applies. Extend `pdf/document.html` for the
paper size, the type and the footer.

The two `render` functions raise `PdfUnavailable`, whose message names what to install.
"""

from thrash_site.pdf.render import PdfUnavailable, render_pdf, render_template_pdf
from thrash_site.pdf.responses import pdf_response

__all__ = ["PdfUnavailable", "pdf_response", "render_pdf", "render_template_pdf"]
