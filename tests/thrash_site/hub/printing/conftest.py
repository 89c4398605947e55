import pytest

from thrash_site.pdf import responses
from thrash_site.pdf.worker import Printer


@pytest.fixture(scope="package")
def warm_printer():
    printer = Printer()
    with printer.warm():
        yield printer


@pytest.fixture(autouse=True)
def _one_worker(warm_printer, monkeypatch):
    """Long documents share the warm worker here, which saves starting one for each."""
    monkeypatch.setattr(responses, "printer", warm_printer)
    monkeypatch.setattr("thrash_site.pdf.worker.LONG_DOCUMENT", float("inf"))
