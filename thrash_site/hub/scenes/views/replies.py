"""What the run sheet's views answer with."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.middleware import HtmxDetails


def sheet_url(campaign_id: UUID, number: int) -> str:
    return reverse("hub:run_sheet", args=[campaign_id, number])


def dialog(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    """Over the run sheet for htmx, and otherwise a page. The context has `member`, `title` and `back`."""
    over_a_page = bool(HtmxDetails(request))
    context |= {"body": f"hub/scenes/forms/{template}.html", "over_a_page": over_a_page}
    return render(request, f"hub/scenes/dialog.html{'#dialog' * over_a_page}", context)
