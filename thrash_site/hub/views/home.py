from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from thrash_site.accounts.sessions import signed_in_user


def home(request: HttpRequest) -> HttpResponse:
    seats = signed_in_user(request).memberships.select_related("campaign").annotate(seated=Count("campaign__members"))
    return render(
        request, "hub/home.html", {"seats": seats.order_by(F("campaign__archived").desc(nulls_first=True), "-joined")}
    )


@login_not_required
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "hub/about.html")
