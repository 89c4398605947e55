"""The campaign's home: what is happening, what is waiting for me, and who is here."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.access import member_or_404
from campaigns.models import Member
from characters.models import Fighter
from characters.rules.prices import currency
from combat.models import Encounter
from thrash_site import live

RECENT = 3
MOST_FIGHTS = 12


@dataclass(frozen=True, slots=True)
class Errand:
    text: str
    button: str
    url: str


def _url(name: str, member: Member, *more: object) -> str:
    return reverse(name, args=[member.campaign_id, *more])


def _gm_errands(gm: Member, fighters: list[Fighter], fights: list[Encounter]) -> Iterator[Errand]:
    for fighter in fighters:
        if fighter.submitted:
            yield Errand(f"{fighter} is waiting for your verdict.", "Look", fighter.get_absolute_url())
    if gm.campaign.members.count() == 1:
        yield Errand("You have the table to yourself.", "Invite players", _url("campaigns:members", gm))
    for fight in fights:
        if fight.is_prepared:
            yield Errand(f"{fight} is ready to begin.", "Open", fight.get_absolute_url())
    if not fights and any(fighter.approved for fighter in fighters):
        yield Errand("Nobody has thrown a punch yet.", "Start a fight", _url("combat:fights", gm))


def _player_errands(member: Member, fighters: list[Fighter]) -> Iterator[Errand]:
    mine = [fighter for fighter in fighters if fighter.owner_id == member.user_id]
    if not mine and not member.is_gm:
        yield Errand("You have no fighter yet.", "Make one", _url("characters:new", member))
        if any(fighter.is_unclaimed for fighter in fighters):
            yield Errand("The GM has fighters ready to claim.", "See them", _url("characters:roster", member))
    for fighter in mine:
        if fighter.needs_approval and not fighter.submitted:
            news = "was sent back with a comment" if fighter.gm_comment else "has not been sent to the GM yet"
            yield Errand(f"{fighter} {news}.", "Carry on", fighter.get_absolute_url())
        elif fighter.is_locked and (fighter.advances or fighter.destiny >= currency(fighter.rulebook).destiny):
            yield Errand(f"{fighter} can afford to train.", "Advance", _url("characters:advances", member, fighter.pk))


def _context(member: Member) -> dict[str, Any]:
    campaign = member.campaign
    fighters = Fighter.objects.filter(is_npc=False, retired=None).listed_for(member)
    fights = list(Encounter.objects.listed_for(member)[:MOST_FIGHTS])
    return {
        "member": member,
        "campaign": campaign,
        "level": campaign.rulebook.levels[campaign.power_level],
        "groove": campaign.rulebook.grooves.get(campaign.options.groove),
        "fighters": fighters,
        "errands": [
            *(_gm_errands(member, fighters, fights) if member.is_gm else ()),
            *_player_errands(member, fighters),
        ],
        "live_fights": [fight for fight in fights if fight.is_live],
        "past_fights": [fight for fight in fights if fight.is_over][:RECENT],
        "sessions": campaign.game_sessions.finished().reverse()[:RECENT],
    }


def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "hub/campaign.html", _context(member_or_404(request, campaign_id)))


def campaign_stream(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = member_or_404(request, campaign_id)

    def update(after: int) -> live.Update:
        html = render_to_string("hub/campaign.html#home", _context(member_or_404(request, campaign_id)))
        return live.Update(regions={"home": html})

    return live.stream(request, topics=[member.campaign.topic], audience=member.pk, render=update)
