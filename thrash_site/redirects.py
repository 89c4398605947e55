"""Redirects that work from an htmx request too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the whole page there, whether htmx or the browser asked."""
    return HttpResponseClientRedirect(url) if HtmxDetails(request) else redirect(url)
