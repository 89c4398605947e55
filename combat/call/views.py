from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.cache import never_cache

from thrash_site import live

from .feed import call_html
from .selectors import fights_of, memberships_of


def stream(request: HttpRequest) -> HttpResponseBase:
    """For a page with no stream of its own. This has no regions, and carries the site's feed as any stream does."""
    return live.stream(request, topics=[], audience=request.user.pk, render=lambda after: live.Update())


@never_cache
def now(request: HttpRequest) -> HttpResponse:
    """For a hidden tab, which keeps no stream open."""
    return HttpResponse(call_html(fights_of(memberships_of(request.user.pk), but=request.GET.get("site", ""))))
