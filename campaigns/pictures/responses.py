"""Sending a picture's bytes."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from campaigns.models import PictureFile, PictureQuerySet


def picture_response(request: HttpRequest, allowed: PictureQuerySet, id: object) -> HttpResponseBase:
    """A browser keeps the bytes but must ask each time, so its copy is of no use once its user may not see it."""
    picture = get_object_or_404(allowed.only("pk"), pk=id)
    column = "thumbnail" if "thumbnail" in request.GET else "webp"
    tag = f'"{picture.pk}-{column}"'
    response = get_conditional_response(request, etag=tag)
    if response is None:
        file = get_object_or_404(PictureFile.objects.only(column), picture=picture)
        response = HttpResponse(getattr(file, column), content_type="image/webp")
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response
