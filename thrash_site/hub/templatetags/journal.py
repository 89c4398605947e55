"""The journal on other pages."""

from typing import Any

from django import template

from campaigns.models import GameSession, Member
from characters.models import Fighter
from thrash_site.hub.journal.markdown import as_html
from thrash_site.hub.journal.selectors import listed

register = template.Library()
register.filter("markdown", as_html)

LATEST = 6


@register.filter
def printed_markdown(markdown: str) -> str:
    return as_html(markdown, under=3, paper=True)


@register.inclusion_tag("hub/journal/linked.html")
def notes_on_fighter(fighter: Fighter, member: Member) -> dict[str, Any]:
    notes = list(listed(member).filter(fighters=fighter)[: LATEST + 1])
    link = f"fighter={fighter.pk}"
    return {
        "member": member,
        "notes": notes[:LATEST],
        "new": f"{link}&secret" if fighter.is_npc else link,
        "more": link if len(notes) > LATEST else "",
    }


@register.inclusion_tag("hub/journal/linked.html")
def notes_on_session(session: GameSession, member: Member) -> dict[str, Any]:
    notes = listed(member).filter(sessions__contains=[session.number])
    return {"member": member, "notes": notes, "new": f"session={session.number}&kind=event"}
