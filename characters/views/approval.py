"""Submitting a fighter to the GM, approving it or sending it back, claiming one, and rebuilds."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.errors import Refused, toasts_refusals
from characters import access
from characters.forms import SendBackForm
from characters.models import Fighter
from characters.services import fighters
from thrash_site.redirects import go_to

WITHDRAWN = "That change took the fighter back from the GM. Send it again from the sheet when you are done."


@contextmanager
def warn_if_withdrawn(request: HttpRequest, fighter: Fighter) -> Iterator[None]:
    """Wrap an edit of the draft in this, to tell the user if the edit cancels its submission to the GM."""
    was_submitted = fighter.submitted is not None
    yield
    if was_submitted and Fighter.objects.filter(pk=fighter.pk, submitted=None).exists():
        messages.warning(request, WITHDRAWN)


@require_POST
@toasts_refusals
def submit(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    fighters.submit(fighter=fighter)
    return go_to(request, fighter.get_absolute_url())


@require_POST
@toasts_refusals
def approve(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.as_gm(request, campaign_id, fighter_id)
    seen, allow = request.POST.get("seen", ""), "allow" in request.POST
    fighters.approve(fighter=fighter, by=member.user, seen=seen, allow_problems=allow)
    messages.success(request, f"{fighter} is ready to fight.")
    return go_to(request, fighter.get_absolute_url())


@require_POST
@toasts_refusals
def send_back(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.as_gm(request, campaign_id, fighter_id)
    form = SendBackForm(request.POST)
    if not form.is_valid():
        raise Refused(str(form.errors["comment"][0]))
    fighters.send_back(fighter=fighter, comment=form.cleaned_data["comment"])
    messages.success(request, f"{fighter} has gone back with your comment.")
    return go_to(request, fighter.get_absolute_url())


@require_POST
@toasts_refusals
def claim(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_view(request, campaign_id, fighter_id)
    fighters.claim(fighter=fighter, member=member)
    messages.success(request, f"{fighter} is yours.")
    return go_to(request, fighter.get_absolute_url())


@require_POST
@toasts_refusals
def rebuild(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    fighters.start_rebuild(fighter=fighter)
    return go_to(request, reverse("characters:build", args=[campaign_id, fighter_id, "attributes"]))


@require_POST
@toasts_refusals
def drop_rebuild(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    _, fighter = access.to_run(request, campaign_id, fighter_id)
    fighters.drop_rebuild(fighter=fighter)
    messages.success(request, "The rebuild is discarded.")
    return go_to(request, fighter.get_absolute_url())
