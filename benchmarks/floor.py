"""The least that a tap could cost here: an empty view with one locked write and one pushed event."""

from itertools import count
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path

from campaigns.models import Campaign
from thrash_site import live, urls

_pushes = count()


def tap(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    with transaction.atomic():
        Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id).save(update_fields=["name"])
        live.publish(f"floor:{campaign_id}")
    return HttpResponse(status=204)


def stream(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    def update(after: int) -> live.Update:
        return live.Update(regions={"count": str(next(_pushes))})

    return live.stream(request, topics=[f"floor:{campaign_id}"], audience="everyone", render=update)


def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok")


handler500 = urls.handler500
urlpatterns = [
    path("floor/", page),
    path("floor/<uuid:campaign_id>/tap/", tap),
    path("floor/<uuid:campaign_id>/stream/", stream),
    *urls.urlpatterns,
]
