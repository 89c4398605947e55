"""Small forms that open over a live page, and are whole pages when opened by themselves.

A form with a key cannot sit in a pushed region, where each render would give it a new one. So a region holds a link
marked `data-dialog`, and the page includes characters/parts/dialog.html.
"""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from campaigns.errors import refusals_on

TEMPLATE = "characters/dialog.html"


def done(request: HttpRequest, back: str, news: str = "") -> HttpResponse:
    """Redirect to `back`, or for htmx return 204: that page gets the change from its stream. `news` is a toast."""
    if not HtmxDetails(request):
        if news:
            messages.success(request, news)
        return redirect(back)
    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    return trigger_client_event(response, "toast", {"text": news, "kind": "success"}) if news else response


def dialog(
    request: HttpRequest, form: BaseForm, save: Callable[[dict[str, Any]], str], *, back: str, **context: Any
) -> HttpResponse:
    """`save` takes the cleaned data and returns the news. The context has `member`, `title`, and `button` or `body`."""
    if form.is_valid():
        with refusals_on(form):
            return done(request, back, save(form.cleaned_data))
    template = f"{TEMPLATE}#form" if HtmxDetails(request) else TEMPLATE
    over_a_page = template != TEMPLATE
    return render(request, template, {"form": form, "back": back, "over_a_page": over_a_page, **context})
