"""Serving a portrait, and uploading and cropping one."""

from base64 import b64encode
from dataclasses import asdict
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.errors import Refused, toasts_refusals
from campaigns.pictures import reading
from characters import access
from characters.models import Portrait
from characters.portraits import images, services
from thrash_site import limits
from thrash_site.redirects import go_to

A_YEAR = 365 * 24 * 3600


def _slider(least: float) -> forms.FloatField:
    return forms.FloatField(min_value=least, max_value=1, widget=forms.NumberInput({"type": "range"}))


class CropForm(forms.Form):
    size = _slider(images.SMALLEST_CROP)
    across = _slider(0)
    down = _slider(0)


def portrait(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_view(request, campaign_id, fighter_id)
    picture = get_object_or_404(Portrait, fighter=fighter)
    caching = f"private, max-age={A_YEAR}" if request.GET.get("v") == fighter.portrait_version else "private, no-cache"
    return HttpResponse(bytes(picture.webp), content_type="image/webp", headers={"Cache-Control": caching})


@limits.upload(megabytes=reading.MOST_MEGABYTES)
@limits.costly(limits.FILES)
@require_POST
@toasts_refusals
def change_portrait(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    profile = reverse("characters:build", args=[campaign_id, fighter_id, "profile"])
    upload = request.FILES.get("picture")
    if upload is None:
        if "remove" not in request.POST:
            raise Refused("Choose a picture first.")
        services.set_portrait(fighter=fighter, webp=None)
        return go_to(request, profile)
    form = CropForm(request.POST)
    if form.has_changed() and not form.is_valid():
        raise Refused("That crop is not inside the picture.")
    picture = reading.read(upload, upload.size or 0)
    crop = images.Crop(**form.cleaned_data) if form.has_changed() else images.suggested_crop(picture)
    services.set_portrait(fighter=fighter, webp=images.portrait(picture, crop))
    if "offer_crop" not in request.POST:
        return go_to(request, profile)
    context = {"form": CropForm(initial=asdict(crop)), "preview": b64encode(images.preview(picture)).decode()}
    return render(request, "characters/builder/crop.html", context)
