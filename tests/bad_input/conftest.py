import pytest

from thrash_site.pdf.worker import printer


@pytest.fixture
def printed(monkeypatch):
    """The HTML of each document that was sent to print. None is laid out."""
    documents = []
    monkeypatch.setattr(printer, "print", lambda html: documents.append(html) or b"%PDF")
    return documents
