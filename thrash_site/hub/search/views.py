"""The search page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import member_or_404
from thrash_site import limits

from .query import LONGEST_QUERY
from .services import search


@limits.costly(limits.SEARCHES)
@require_safe
def search_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    asked = request.GET.get("q", "").replace("\0", " ").strip()
    too_long = len(asked) > LONGEST_QUERY
    results = None if too_long else search(member, asked, only=request.GET.get("in"), page=request.GET.get("page"))
    context = {"member": member, "asked": asked, "results": results, "too_long": too_long, "longest": LONGEST_QUERY}
    return render(request, "hub/search/results.html", context)
