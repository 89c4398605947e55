"""Changes to a campaign that depend on the apps above `campaigns`."""

from django.db import transaction

from campaigns import services
from campaigns.errors import Refused
from campaigns.models import Campaign
from campaigns.services import lock_campaign


@transaction.atomic
def archive_campaign(*, campaign: Campaign) -> None:
    """Refused during a fight, which would keep calling everyone to a page on which nobody can act."""
    if fight := lock_campaign(campaign).encounters.live().first():
        raise Refused(f"{fight} is still going on. End it first.")
    services.archive(campaign=campaign)
