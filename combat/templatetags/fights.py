from typing import Any

from django import template

from campaigns.models import Member
from combat.models import Encounter

register = template.Library()


@register.inclusion_tag("combat/parts/call.html")
def live_fight_call(member: Member) -> dict[str, Any]:
    """A strip that leads to the live fight from any page of the campaign. Nothing, if there is none."""
    return {"fight": Encounter.objects.listed_for(member).live().first()}
