"""Writing a campaign's house rules. Whatever also needs to know about fighters is in the hub."""

from collections.abc import Iterable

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
    locked.house_rules = house
    locked.options = options or locked.options
    locked.save(update_fields=["stored_house_rules", "stored_options"])
    live.publish(locked.topic)
    return locked


@transaction.atomic
def add_homebrew(*, campaign: Campaign, house: HouseRules) -> Campaign:
    """Add the homebrew that the campaign lacks, secret or not as `house` has it. All else stays as it is."""
    campaign = lock_campaign(campaign)
    ours = campaign.house_rules
    merged = house.homebrew().with_secrets(set(house.secret) - ours.refs) | ours
    return campaign if merged == ours else store_rules(locked=campaign, house=merged)


@transaction.atomic
def reveal_homebrew(*, campaign: Campaign, refs: Iterable[str]) -> Campaign:
    """Let players know these entries ("section/id"), and those that they mention."""
    campaign = lock_campaign(campaign)
    house = campaign.house_rules.revealing(refs)
    return campaign if house == campaign.house_rules else store_rules(locked=campaign, house=house)
