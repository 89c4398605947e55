"""Query counts are upper bounds: a page may get cheaper, but not dearer, and never dearer with more data."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_of(request):
    """The SQL that calling `request` sends."""
    with CaptureQueriesContext(connection) as captured:
        request()
    return [query["sql"] for query in captured]


def assert_queries_bounded(most, request, *, add, times=3):
    """After `add(1)`, `request` takes at most `most` queries. After `add(2)` to `add(times)`, it takes no more."""
    add(1)
    few = queries_of(request)
    assert len(few) <= most, "\n".join([f"{len(few)} queries, over the bound of {most}:", *few])
    for number in range(2, times + 1):
        add(number)
    many = queries_of(request)
    assert len(many) <= len(few), "\n".join([f"{len(few)} queries grew to {len(many)}:", *many])
