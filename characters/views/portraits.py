from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.errors import Refused, toasts_refusals
from characters import access
from characters.models import Portrait
from characters.services import portraits
from thrash_site import limits
from thrash_site.redirects import go_to

A_YEAR = 365 * 24 * 3600


def portrait(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_view(request, campaign_id, fighter_id)
    picture = get_object_or_404(Portrait, fighter=fighter)
    caching = f"private, max-age={A_YEAR}" if request.GET.get("v") == fighter.portrait_version else "private, no-cache"
    return HttpResponse(bytes(picture.webp), content_type="image/webp", headers={"Cache-Control": caching})


@limits.upload(megabytes=portraits.MOST_MEGABYTES)
@limits.costly(limits.FILES)
@require_POST
@toasts_refusals
def change_portrait(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    upload = request.FILES.get("picture")
    if upload is None and "remove" not in request.POST:
        raise Refused("Choose a picture first.")
    portraits.set_portrait(fighter=fighter, webp=portraits.redrawn(upload, upload.size or 0) if upload else None)
    return go_to(request, reverse("characters:build", args=[campaign_id, fighter_id, "profile"]))
