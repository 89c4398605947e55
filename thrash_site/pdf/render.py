"""Renders a PDF in this process. Views use `pdf_response`, which has a worker process do it."""

import io
import os
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from importlib import import_module
from types import ModuleType

import django
from django.apps import apps
from django.template.loader import render_to_string


class PdfUnavailable(Exception):
    """No PDF could be made. The message is written for people."""


def load_weasyprint() -> ModuleType:
    """Imported late: it is slow to load, and the rest of the app works on a machine that lacks its libraries."""
    if sys.platform == "darwin":
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib:/usr/lib")
    try:
        with redirect_stdout(io.StringIO()):  # it prints advice of its own before it fails
            return import_module("weasyprint")
    except OSError as error:
        raise PdfUnavailable(
            "Printing needs the Pango library, which is not installed. On Debian or Ubuntu, install "
            "libpango-1.0-0, libpangoft2-1.0-0 and libharfbuzz-subset0; with Homebrew, install pango."
        ) from error


def render_pdf(html: str) -> bytes:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")
    weasyprint = load_weasyprint()
    from thrash_site.pdf.assets import ORIGIN, AssetFetcher

    document = weasyprint.HTML(string=html, base_url=ORIGIN, url_fetcher=AssetFetcher())
    pdf: bytes = document.write_pdf(pdf_variant="pdf/ua-1")
    return pdf


def render_template_pdf(template_name: str, context: Mapping[str, object]) -> bytes:
    if not apps.ready:
        os.environ["DJANGO_SETTINGS_MODULE"] = "thrash_site.settings"
        os.environ.pop("DATABASE_URL", None)  # it may be another project's, and nothing here connects
        django.setup()
    return render_pdf(render_to_string(template_name, context))
