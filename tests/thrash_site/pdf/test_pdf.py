import base64
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from thrash_site.downloads import disposition
from thrash_site.pdf import PdfUnavailable, pdf_response, render_pdf, responses
from thrash_site.pdf.worker import LONG_DOCUMENT, LONGEST_DOCUMENT, PdfCache, Printer


def document(body):
    return f"<html lang='en'><title>Sheet</title>{body}"


def text_of(pdf):
    return "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


@pytest.fixture
def printer(monkeypatch):
    printer = Printer()
    monkeypatch.setattr(responses, "printer", printer)
    with printer.warm():
        yield printer


@pytest.fixture
def without_pango(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango-1.0-0')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_a_pdf_is_tagged_and_set_in_our_fonts():
    face = "@font-face { font-family: Ours; src: url(/static/fonts/barlow/Barlow-Bold.ttf) } h1 { font-family: Ours }"

    pdf = PdfReader(io.BytesIO(render_pdf(document(f"<style>{face}</style><h1>Mika</h1>"))))

    assert "/StructTreeRoot" in pdf.root_object
    fonts = pdf.pages[0]["/Resources"]["/Font"]
    assert any("Ours" in fonts[name]["/BaseFont"] for name in fonts)


def test_a_document_loads_data_urls_and_no_file_outside_our_own(tmp_path, settings):
    (tmp_path / "static").mkdir()
    settings.STATICFILES_DIRS = [tmp_path / "static"]
    (tmp_path / "static" / "ours.css").write_text("#ours::after { content: 'OURS' }")
    private = tmp_path / "private.css"
    private.write_text("#private::after { content: 'PRIVATE' }")
    inline = base64.b64encode(b"#inline::after { content: 'INLINE' }").decode()
    refused = [private.as_uri(), private, "/static/../private.css", "/static/%2e%2e/private.css", f"/static/{private}"]
    links = [
        f"<link rel='stylesheet' href='{url}'>"
        for url in ["/static/ours.css", f"data:text/css;base64,{inline}", *refused]
    ]

    text = text_of(render_pdf(document("".join(links) + "<p id='ours'><p id='inline'><p id='private'>")))

    assert text.split() == ["OURS", "INLINE"]


@pytest.mark.slow
def test_the_printer_outlives_its_worker_and_remembers_what_it_printed(printer):
    first = pdf_response(document("<p>Mika"), filename="Mika.pdf")
    assert first["Content-Type"] == "application/pdf"
    assert text_of(first.content) == "Mika"
    dead = printer.quick.worker
    assert os.getsid(dead.process.pid) == os.getsid(0)  # or Linux would not weigh its niceness against the server's
    dead.process.kill()

    assert printer.print(document("<p>Mika")) == first.content
    assert printer.quick.worker is dead
    assert text_of(printer.print(document("<p>Bruno"))) == "Bruno"


def test_the_log_says_what_killed_a_worker(printer, caplog):
    printer.quick.worker.process.kill()

    printer.print(document("<p>Mika"))

    assert "The PDF worker was killed by signal 9" in caplog.text


def test_a_document_that_takes_too_long_is_given_up(printer, monkeypatch):
    monkeypatch.setattr("thrash_site.pdf.worker.TIMEOUT", 0)

    with pytest.raises(PdfUnavailable, match="too long"):
        printer.print(document("<p>Mika"))
    assert printer.quick.worker is None


def test_a_sheet_does_not_wait_for_a_book(printer):
    with ThreadPoolExecutor(1) as pool:
        with printer.slow.turn():
            book = pool.submit(printer.print, document(f"<p>Book<!--{'.' * LONG_DOCUMENT}-->"))
            assert text_of(printer.print(document("<p>Mika"))) == "Mika"
            assert not book.done()
        assert text_of(book.result()) == "Book"
    assert printer.slow.worker is None


def test_too_much_is_refused_before_any_work(printer):
    response = pdf_response(document("word " * (LONGEST_DOCUMENT // 5)), filename="Book.pdf")

    assert response.status_code == 422
    assert "Print it in parts" in response.text


def test_without_pango_the_page_names_the_package(without_pango, printer):
    response = pdf_response(document("<p>Mika"), filename="Mika.pdf")

    assert response.status_code == 503
    assert "libpango-1.0-0" in response.text


def test_the_cache_drops_what_was_used_longest_ago():
    cache = PdfCache(capacity=10)
    cache.put(b"mika", b"1234")
    cache.put(b"bruno", b"1234")
    cache.get(b"mika")

    cache.put(b"thug", b"1234")

    assert [cache.get(key) for key in (b"mika", b"bruno", b"thug")] == [b"1234", None, b"1234"]


def test_the_command_line_prints_a_template_with_no_database_or_key():
    script = (
        "import sys; from thrash_site.pdf import render_template_pdf;"
        "sys.stdout.buffer.write(render_template_pdf('django/forms/p.html', {'errors': 'Mika'}))"
    )
    env = {"PATH": os.environ["PATH"], "DATABASE_URL": "nonsense"}

    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=True)

    assert text_of(done.stdout).strip() == "Mika"


def test_a_file_name_keeps_its_letters():
    header = disposition("竜 Ryū <&>.pdf", "pdf")

    assert header == "inline; filename=\"Ryu.pdf\"; filename*=UTF-8''%E7%AB%9C%20Ry%C5%AB.pdf"


@pytest.mark.parametrize("name", ["अर्जुन सिंह", "สมศักดิ์", "مُحَمَّد", "علی\u200cرضا"])
def test_a_file_name_keeps_its_vowel_marks_and_joiners(name):
    assert unquote(disposition(name, "pdf")).endswith(f"UTF-8''{normalize('NFC', name)}.pdf")


@given(st.text() | st.text('a"\\/;\r\n\0.％＂'))
def test_any_file_name_makes_a_safe_header(name):
    header = disposition(name, "pdf")

    assert header.isascii()
    assert header.isprintable()
    assert header.count('"') == 2
    assert not {"/", "\\"} & set(header)
