"""Making and revoking a campaign's link."""

from django.db import transaction

from campaigns.models import Campaign
from combat.models import ScreenLink
from combat.models.encounter import fights_topic
from thrash_site import live


def switch_on(*, campaign: Campaign) -> ScreenLink:
    """A campaign has one link, so a double tap gives the same one."""
    link, _ = ScreenLink.objects.get_or_create(campaign=campaign)
    return link


@transaction.atomic
def revoke(*, campaign: Campaign, token: str) -> None:
    """Ends its open streams. Naming the token keeps an old page from revoking a newer link."""
    ScreenLink.objects.filter(campaign=campaign, token=token).delete()
    live.publish(fights_topic(campaign.pk))
