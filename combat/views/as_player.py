"""The GM looks at the fight page as one player sees it."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.models import Member
from combat import access
from combat.screen.updates import page_context, update_for
from combat.selectors import FightContext
from thrash_site import live


def _context_of_player(own: FightContext, member_id: int) -> FightContext:
    players = own.member.campaign.members.filter(role__in=[Member.Role.PLAYER, Member.Role.SPECTATOR])
    return FightContext(get_object_or_404(players.select_related("user"), pk=member_id), own.encounter)


def page(request: HttpRequest, campaign_id: UUID, fight_id: UUID, member_id: int) -> HttpResponse:
    own = access.to_direct(request, campaign_id, fight_id)
    theirs = _context_of_player(own, member_id)
    context = page_context(theirs) | {
        "member": own.member,
        "seen_as": theirs.member.user.username,
        "borrowed_stream": reverse("combat:as_player_stream", args=[campaign_id, fight_id, member_id]),
    }
    return render(request, "combat/console/as_player.html", context)


def stream(request: HttpRequest, campaign_id: UUID, fight_id: UUID, member_id: int) -> HttpResponseBase:
    first = access.to_direct(request, campaign_id, fight_id)
    _context_of_player(first, member_id)

    def update(after: int) -> live.Update | live.Leave:
        own = access.to_direct(request, campaign_id, fight_id)
        try:
            return update_for(_context_of_player(own, member_id), after)
        except Http404:  # the player has left the table
            return live.Leave(own.encounter.get_absolute_url())

    topics = [first.encounter.topic, first.member.campaign.topic]
    return live.stream(request, topics=topics, audience=first.member.pk, render=update)
