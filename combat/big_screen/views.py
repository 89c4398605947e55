"""The GM's page for the link, and all that the link opens."""

from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import gm_or_403, open_to_onlookers
from campaigns.pictures.responses import picture_response
from characters.models import Portrait
from combat import engine
from combat.models import ScreenLink
from combat.models.encounter import fights_topic
from combat.screen import side_view
from thrash_site import live
from thrash_site.accounts.addresses import is_loopback, public_url

from . import now_showing, services

OVERLAY = "overlay"  # in the query string
FACE_KEPT = 3600  # seconds


@require_GET
def manage(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    context: dict[str, object] = {"member": member}
    if link := ScreenLink.objects.filter(campaign=member.campaign).first():
        url = public_url(request, link.get_absolute_url())
        context |= {"link": link, "url": url, "overlay_url": f"{url}?{OVERLAY}", "loopback": is_loopback(url)}
    return render(request, "combat/big_screen/manage.html", context)


@require_POST
def switch_on(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.switch_on(campaign=gm_or_403(request, campaign_id).campaign)
    return redirect("big_screen:manage", campaign_id)


@open_to_onlookers
@require_POST
def revoke(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The GM of an archived campaign can still shut its link."""
    campaign = gm_or_403(request, campaign_id).campaign
    services.revoke(campaign=campaign, token=request.POST.get("token", "").replace("\0", ""))
    messages.success(request, "That link no longer works, and every screen that had it open has gone dark.")
    return redirect("big_screen:manage", campaign_id)


def _links() -> QuerySet[ScreenLink]:
    return ScreenLink.objects.select_related("campaign")


def _whats_on(link: ScreenLink) -> tuple[dict[str, object], side_view.SideView, str]:
    """The context of on.html, what lies behind it, and what the GM has put in front of it."""
    encounter = now_showing.fight_on(link.campaign)
    in_front: str = import_string(settings.BIG_SCREEN_FRONT)(link, encounter)
    if encounter:
        show = now_showing.show_of(link, encounter)
        return {"show": show}, show.side_view, in_front
    return {"lobby": now_showing.lobby_of(link)}, side_view.EMPTY, in_front


@login_not_required
@require_GET
@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    context = {"token": token, "overlay": OVERLAY in request.GET}
    if link := _links().filter(token=token).first():
        on, behind, in_front = _whats_on(link)
        context |= {"campaign": link.campaign.name, "side_view": behind, "in_front": in_front, **on}
        return render(request, "combat/big_screen/screen.html", context)
    return render(request, "combat/big_screen/off_air.html", context, status=HTTPStatus.NOT_FOUND)


@login_not_required
@require_GET
def stream(request: HttpRequest, token: str) -> HttpResponseBase:
    """A dead link gets a stream too, which sends its screen to "Off air" and not to the sign-in page."""
    link, overlay = _links().filter(token=token).first(), OVERLAY in request.GET
    page = ScreenLink(token=token).get_absolute_url() + (f"?{OVERLAY}" if overlay else "")

    def update(after: int) -> live.Update | live.Leave:
        if link := _links().filter(token=token).first():
            on, behind, in_front = _whats_on(link)
            show = render_to_string("combat/big_screen/on.html", on)
            return live.Update(regions={"show": show, "on-tv": in_front, **behind.regions})
        return live.Leave(page)

    topics = [link.campaign.topic, fights_topic(link.campaign_id)] if link else []
    return live.stream(request, topics=topics, audience=overlay, render=update)


@login_not_required
@require_GET
def picture(request: HttpRequest, token: str, picture_id: UUID) -> HttpResponseBase:
    campaign = get_object_or_404(_links(), token=token).campaign
    return picture_response(request, now_showing.pictures_on(campaign), picture_id)


def _face(portrait: Portrait) -> HttpResponse:
    caching = {"Cache-Control": f"private, max-age={FACE_KEPT}"}
    return HttpResponse(bytes(portrait.webp), content_type="image/webp", headers=caching)


@login_not_required
@require_GET
def roster_face(request: HttpRequest, token: str, fighter_id: UUID) -> HttpResponse:
    roster = now_showing.on_the_roster(get_object_or_404(_links(), token=token).campaign)
    return _face(get_object_or_404(Portrait, fighter__in=roster, fighter=fighter_id))


@login_not_required
@require_GET
def fighting_face(request: HttpRequest, token: str, key: str) -> HttpResponse:
    """Of someone who is on the screen just now."""
    encounter = now_showing.fight_on(get_object_or_404(_links(), token=token).campaign)
    if not (encounter and engine.view(encounter.state, engine.SPECTATOR).fighter(key)):
        raise Http404
    return _face(get_object_or_404(Portrait, fighter__seats__encounter=encounter, fighter__seats__key=key))
