"""The type of a request that has passed through django-htmx's middleware, for views that read `request.htmx`.

A helper that may be given any `HttpRequest` calls django-htmx's `HtmxDetails(request)`, which is the same thing.
"""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    htmx: HtmxDetails
