"""The campaign's row lock."""

from campaigns.models import Campaign


def lock_campaign(campaign: Campaign) -> Campaign:
    """The campaign as it is now, held until the transaction ends. Take it before any fighter's lock."""
    # A no-key lock lets other requests go on adding rows that point at the campaign.
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
