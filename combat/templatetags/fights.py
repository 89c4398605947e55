from datetime import timedelta
from typing import Any

from django import template
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse

from campaigns.models import Member
from combat.models import Encounter

register = template.Library()

CALLS_FOR = timedelta(hours=2)


@register.inclusion_tag("combat/parts/call.html", takes_context=True)
def live_fight_call(context: template.RequestContext, member: Member) -> dict[str, Any]:
    """A strip that leads to the live fight from any page outside Fights. Nothing, if there is none."""
    if context.request.path.startswith(reverse("combat:fights", args=[member.campaign_id])):
        return {}
    fights = Encounter.with_practice.seen_by(member).live().filter(Q(is_practice=False) | _calls(member))
    return {"fight": fights.defer("stored_state").order_by("is_practice", "-created").first()}


@register.inclusion_tag("combat/sparring/invitation.html")
def sparring_invitation(member: Member) -> dict[str, Any]:
    return {
        "member": member,
        "challenge": Encounter.with_practice.seen_by(member)
        .live()
        .filter(_calls(member))
        .defer("stored_state")
        .order_by("-created")
        .first(),
    }


def _calls(member: Member) -> Q:
    """Of the practice fights that the member is in, those that someone else has lately started."""
    return Q(is_practice=True, created__gt=Now() - CALLS_FOR) & ~Q(practice__host=member.user_id)
