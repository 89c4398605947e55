"""The 404 page."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults

from campaigns.models import Departure
from thrash_site.accounts.models import User


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A former member of a campaign is told that they left or were removed. Anyone else gets the usual 404."""
    campaign_id = request.resolver_match and request.resolver_match.kwargs.get("campaign_id")
    user = getattr(request, "user", None)
    if campaign_id and isinstance(user, User):
        departure = Departure.objects.of(user).filter(campaign_id=campaign_id).first()
        if departure:
            return render(request, "campaigns/departed.html", {"departure": departure}, status=HTTPStatus.NOT_FOUND)
    return defaults.page_not_found(request, exception)
