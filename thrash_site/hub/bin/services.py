"""Restoring from the bin, emptying it, and putting a whole campaign in it."""

from collections.abc import Callable, Iterable
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from campaigns import bin
from campaigns.errors import Refused
from campaigns.models import Binned, Campaign, GameSession, Member, Picture
from campaigns.rulebook import HouseRules
from campaigns.rulebook.modules import modules
from campaigns.services import add_homebrew, change_settings, lock_campaign
from characters.models import Fighter, Wish
from characters.services.advances import MOST_WISHES
from characters.services.fighters import MOST_FIGHTERS
from combat.models import Encounter, RosterNpc, ScreenLink
from combat.models.encounter import fights_topic
from combat.roster.services import MOST_NPCS
from thrash_site import live

# Why a row that has just been put back cannot stay, if it cannot.
RESTORE_CHECKS: dict[type[models.Model], Callable[[Any], str | bool]] = {
    Fighter: lambda row: row.campaign.fighters.count() > MOST_FIGHTERS and "the campaign has no room for more fighters",
    RosterNpc: lambda row: row.campaign.npcs.count() > MOST_NPCS and "the roster is full",
    Wish: lambda row: row.fighter.wishes.count() > MOST_WISHES and "the wish list is full",
    GameSession: lambda row: row.number < row.campaign.next_session and "that session has been played",
}


@transaction.atomic
def restore(*, binned: Binned) -> None:
    """Refused if it has already been restored or emptied."""
    campaign = lock_campaign(binned.campaign)
    if not Binned.objects.filter(pk=binned.pk).delete()[0]:
        raise Refused(f"“{binned}” is no longer in the bin.")
    if "homebrew" in binned.stored:
        _restore_homebrew(campaign, HouseRules.model_validate(binned.stored["homebrew"]), binned)
    elif "module" in binned.stored:
        _restore_creations(campaign, binned)
    else:
        row = bin.restore_rows(binned)
        if (object_to := RESTORE_CHECKS.get(type(row))) and (why := object_to(row)):
            raise Refused(f"“{binned}” cannot come back, because {why}.")
    live.publish(campaign.topic)


def _restore_homebrew(campaign: Campaign, homebrew: HouseRules, binned: Binned) -> None:
    now = add_homebrew(campaign=campaign, house=homebrew).house_rules.entries
    for section, id in binned.stored["deleted"]:
        if now[section][id] != homebrew.entries[section][id]:
            raise Refused(f"“{binned}” cannot come back, because newer homebrew has its name. Delete that first.")


def _restore_creations(campaign: Campaign, binned: Binned) -> None:
    """What the GM made for a module is kept in one of its settings, as a list or by id."""
    module, setting, kept = (binned.stored[name] for name in ("module", "setting", "creations"))
    every = campaign.options.module_settings
    own = every.get(module, {})
    now: Any = own.get(setting, type(kept)())
    refusal = Refused(f"“{binned}” cannot come back, because a newer one has taken its place. Delete that first.")
    if isinstance(kept, dict) and kept.keys() & now.keys():
        raise refusal
    changed = {**every, module: {**own, setting: now | kept if isinstance(kept, dict) else [*now, *kept]}}
    try:
        modules()[module].settings(changed)
    except ValueError:
        raise refusal from None
    change_settings(campaign=campaign, options={"module_settings": changed})


def empty(items: Iterable[Binned]) -> None:
    """Delete for good. A binned campaign still has its rows, so they are deleted here."""
    campaigns = set()
    for binned in items:
        campaigns.add(binned.campaign_id)
        with transaction.atomic():
            list(Campaign.objects.select_for_update(no_key=True).filter(pk=binned.campaign_id).values("pk"))
            if Binned.objects.filter(pk=binned.pk).delete()[0] and binned.is_campaign:
                Campaign.objects.filter(pk=binned.campaign_id).delete()
    Picture.objects.filter(campaign__in=campaigns, held_for=None).unused().delete()


@transaction.atomic
def delete_campaign(*, by: Member) -> None:
    """Only its members go in the bin, which leaves nobody able to open it. Its bots wait, as after a pause."""
    campaign = lock_campaign(by.campaign)
    seats = list(campaign.members.all())
    head = next((seat for seat in seats if seat == by and seat.is_head_gm), None)
    if head is None:
        raise Refused("The campaign is no longer yours to delete.")
    campaign.invites.open().update(revoked=timezone.now())
    ScreenLink.objects.filter(campaign=campaign).delete()
    fights = Encounter.with_practice.filter(campaign=campaign).live()
    fights.exclude(bots_due=None).update(bots_due=None, bots_hold=Encounter.Hold.PAUSE)
    bin.put(head, along=seats, campaign=campaign, kind=Binned.CAMPAIGN, title=campaign.name, owner_id=head.user_id)
    for topic in (campaign.topic, fights_topic(campaign.pk), *(fight.topic for fight in fights.only("pk"))):
        live.publish(topic)
