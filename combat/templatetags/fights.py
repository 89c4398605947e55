from typing import Any

from django import template
from django.urls import reverse

from campaigns.models import Member
from combat.models import Encounter

register = template.Library()


@register.inclusion_tag("combat/parts/call.html", takes_context=True)
def live_fight_call(context: template.RequestContext, member: Member) -> dict[str, Any]:
    """A strip that leads to the live fight from any page outside Fights. Nothing, if there is none."""
    if context.request.path.startswith(reverse("combat:fights", args=[member.campaign_id])):
        return {}
    return {"fight": Encounter.objects.listed_for(member).live().first()}
