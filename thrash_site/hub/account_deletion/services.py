"""What deleting an account would do, and doing it."""

from dataclasses import dataclass, field

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.db import transaction
from django.db.models import Q

from campaigns.errors import Refused
from campaigns.models import Binned, Campaign, Member
from combat.models import Encounter
from thrash_site import live
from thrash_site.accounts.models import User

LAST_OWNER = "You are this server’s only owner. Make someone else an owner first."


@dataclass
class AccountDeletion:
    is_last_owner: bool
    left: list[Campaign] = field(default_factory=list)
    heirs: list[Member] = field(default_factory=list)  # co-GMs who become GMs
    lost: list[Campaign] = field(default_factory=list)  # with nobody else seated, or in the bin
    stranded: list[Campaign] = field(default_factory=list)  # with players and no co-GM

    @property
    def is_possible(self) -> bool:
        return not (self.is_last_owner or self.stranded)


def plan_deletion(user: User) -> AccountDeletion:
    """A player is never made GM unasked, since that would show them every secret."""
    other_owners = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    deletion = AccountDeletion(is_last_owner=user.is_owner and not other_owners.exists())
    seats = user.memberships.select_related("campaign").prefetch_related("campaign__members__user")
    for seat in seats.order_by("campaign__name"):
        others = sorted((each for each in seat.campaign.members.all() if each != seat), key=lambda each: each.joined)
        if not seat.is_head_gm:
            deletion.left.append(seat.campaign)
        elif heir := next((each for each in others if each.is_gm), None):
            deletion.heirs.append(heir)
        else:
            (deletion.stranded if others else deletion.lost).append(seat.campaign)
    deletion.lost += Campaign.objects.filter(binned__in=Binned.objects.campaigns_of(user))
    return deletion


@transaction.atomic
def delete_account(*, user: User) -> None:
    """Their fighters and what they wrote stay with each campaign, under no name."""
    # The owners are locked too, or the last two could leave at once.
    people = User.objects.select_for_update().filter(Q(pk=user.pk) | Q(is_superuser=True)).order_by("pk")
    if user not in list(people):
        return
    theirs = Q(pk__in=user.memberships.values("campaign")) | Q(pk__in=user.fighters.values("campaign"))
    campaigns = list(Campaign.objects.select_for_update(no_key=True).filter(theirs).order_by("pk"))
    deletion = plan_deletion(user)
    if deletion.is_last_owner:
        raise Refused(LAST_OWNER)
    if deletion.stranded:
        raise Refused(f"{deletion.stranded[0]} would have no GM. Hand it over or delete it first.")
    Campaign.objects.filter(pk__in=[campaign.pk for campaign in deletion.lost]).delete()
    Encounter.with_practice.filter(Q(practice__host=user) | Q(seats__sparrer=user), is_practice=True).delete()
    for log in (AccessAttempt, AccessFailureLog, AccessLog):
        log.objects.filter(username__iexact=user.lockout_name).delete()
    User.objects.filter(pk=user.pk).delete()
    Member.objects.filter(pk__in=[heir.pk for heir in deletion.heirs]).update(role=Member.Role.GM)
    for campaign in campaigns:
        live.publish(campaign.topic)
