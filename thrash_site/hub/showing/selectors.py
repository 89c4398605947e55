"""What is on the screens now, and finding a thing to show."""

from uuid import UUID

from django.http import Http404

from campaigns.models import Campaign
from thrash_site import live

from .cards import Showable
from .models import Showing


def on_screen(campaign: Campaign) -> list[Showing]:
    """The latest first, whoever they are for."""
    shown = campaign.showings.on_screen().select_related("picture", "to").prefetch_related("embedded")
    return live.shared(("showings", campaign.pk), lambda: list(shown), until=campaign.topic)


def on_tv(campaign: Campaign) -> Showing | None:
    return next((each for each in on_screen(campaign) if each.to_id is None), None)


def showable_or_404(campaign: Campaign, id: UUID) -> Showable:
    for rows in (campaign.notes, campaign.pictures, campaign.npcs, campaign.fighters, campaign.showings):
        if found := rows.filter(pk=id).first():
            return found
    raise Http404
