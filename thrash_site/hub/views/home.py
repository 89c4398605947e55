from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Binned
from thrash_site.accounts.sessions import signed_in_user


def home(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    seats = user.memberships.select_related("campaign").annotate(seated=Count("campaign__members"))
    seats = seats.order_by(F("campaign__archived").desc(nulls_first=True), "-joined")
    return render(request, "hub/home.html", {"seats": seats, "deleted": Binned.objects.campaigns_of(user).count()})


@login_not_required
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "hub/about.html")
