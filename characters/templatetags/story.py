from typing import Any

from django import template

from campaigns.models import Member
from characters.story.selectors import waiting_for

register = template.Library()

MOST_SHOWN = 3


@register.inclusion_tag("characters/parts/waiting.html")
def waiting(member: Member, shown_here: str = "") -> dict[str, Any]:
    """Compels, aid and checks that wait for the member. A page that has "beats" or "checks" itself says so."""
    found = waiting_for(member, beats=shown_here != "beats", checks=shown_here != "checks") if member.may_act else []
    return {"waiting": found[:MOST_SHOWN]}
