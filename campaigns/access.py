"""Permission checks. Every view in a campaign begins with one of these.

All of them go through `member_or_404`, which refuses any request that could write if it comes from a spectator or is
aimed at an archived campaign. So a new route is closed to both unless it says that it is `open_to_onlookers`.
"""

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from thrash_site.accounts.sessions import signed_in_user

from .models import Member

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
ARCHIVED = "This campaign is archived, so nothing in it can change. Its GM can bring it back from the Table page."
WATCHING = "You are a spectator here. Ask the GM for a seat if you want to play."


def open_to_onlookers(view: View) -> View:
    """Let spectators, and members of an archived campaign, post to a view that leaves the game as it is."""
    vars(view)["open_to_onlookers"] = True
    return view


def _could_write(request: HttpRequest) -> bool:
    view = request.resolver_match and request.resolver_match.func
    return request.method not in SAFE_METHODS and not getattr(view, "open_to_onlookers", False)


def _acting(member: Member) -> Member:
    if not member.may_act:
        raise PermissionDenied(ARCHIVED if member.campaign.archived else WATCHING)
    return member


def member_or_404(request: HttpRequest, campaign_id: UUID) -> Member:
    """The user's membership. Anyone who is not a member gets 404."""
    seats = Member.objects.select_related("campaign")
    member = get_object_or_404(seats, campaign_id=campaign_id, user_id=request.user.pk)
    member.user = signed_in_user(request)  # already read, so not joined
    return _acting(member) if _could_write(request) else member


def actor_or_403(request: HttpRequest, campaign_id: UUID) -> Member:
    """A member who may act, for a page that is nothing but a form."""
    return _acting(member_or_404(request, campaign_id))


def gm_or_403(request: HttpRequest, campaign_id: UUID) -> Member:
    member = member_or_404(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return member


def head_gm_or_403(request: HttpRequest, campaign_id: UUID) -> Member:
    member = gm_or_403(request, campaign_id)
    if not member.is_head_gm:
        raise PermissionDenied("A co-GM cannot do that. Ask the GM whose campaign it is.")
    return member
