"""A user's list of campaigns, and the About page."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, F, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Binned, Departure, Picture
from thrash_site.accounts.sessions import signed_in_user


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    seats = user.memberships.select_related("campaign").annotate(seated=Count("campaign__members"))
    cover = Picture.objects.filter(campaign=OuterRef("campaign"), is_cover=True).values("pk")
    seats = seats.annotate(cover_id=Subquery(cover))
    seats = seats.order_by(F("campaign__archived").desc(nulls_first=True), "-joined")
    context = {
        "seats": seats,
        "departures": Departure.objects.of(user).news(),
        "deleted": Binned.objects.campaigns_of(user).count(),
    }
    return render(request, "hub/home.html", context)


@login_not_required
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "hub/about.html")
