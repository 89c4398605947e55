"""Writing a campaign's house rules. Whatever also needs to know about fighters is in the hub."""

from django.db import transaction

from campaigns.errors import Refused
from campaigns.models import Campaign
from campaigns.rulebook import CatalogueError, HouseRules, Options
from thrash_site import live

from .locks import lock_campaign


def store_rules(*, locked: Campaign, house: HouseRules, options: Options | None = None) -> Campaign:
    """Write to a locked campaign. Rules that do not load are never stored."""
    try:
        house.apply()
    except CatalogueError as error:
        raise Refused(f"These rules do not fit together: {error}.") from None
    locked.stored_house_rules = house.model_dump(mode="json")
    locked.options = options or locked.options
    locked.save(update_fields=["stored_house_rules", "stored_options"])
    live.publish(locked.topic)
    return locked


@transaction.atomic
def add_homebrew(*, campaign: Campaign, house: HouseRules) -> Campaign:
    """Add the homebrew that the campaign lacks. Its own entries, the book's numbers and its bans all stay."""
    campaign = lock_campaign(campaign)
    merged = house.homebrew() | campaign.house_rules
    return campaign if merged == campaign.house_rules else store_rules(locked=campaign, house=merged)
