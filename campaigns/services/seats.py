"""Changing members' roles, and removing members. A campaign always has exactly one GM, who may have co-GMs."""

from django.db import transaction
from django.utils import timezone

from campaigns.errors import Refused
from campaigns.models import Departure, Member
from thrash_site import live

from .locks import lock_campaign
from .sessions import count_as_present

Role = Member.Role


def _locked(*members: Member) -> list[Member]:
    """The seats as they are now, under the campaign's lock: another tab may have changed them."""
    campaign = lock_campaign(members[0].campaign)
    seats = campaign.members.select_related("user").in_bulk([member.pk for member in members])
    if gone := next((member for member in members if member.pk not in seats), None):
        raise Refused(f"{gone} has left the table.")
    live.publish(campaign.topic)
    return [seats[member.pk] for member in members]


def _unseat(member: Member, reason: Departure.Reason) -> None:
    how = {"campaign_name": member.campaign.name, "role": member.role, "reason": reason, "left": timezone.now()}
    member.campaign.departures.update_or_create(user=member.user, defaults=how)
    member.delete()


@transaction.atomic
def change_role(*, member: Member, role: str, by: Member) -> None:
    member, by = _locked(member, by)
    if member.is_head_gm or role == Role.GM:
        raise Refused("A campaign has one GM. To change who that is, hand the campaign over.")
    if not by.may_reseat(member) or (role == Role.CO_GM and not by.is_head_gm):
        raise Refused("Only the GM can appoint or dismiss a co-GM.")
    was_watching, member.role = member.role == Role.SPECTATOR, role
    member.save(update_fields=["role"])
    if was_watching:
        count_as_present(member)


@transaction.atomic
def hand_over(*, to: Member, by: Member) -> None:
    """The old GM stays on as a co-GM, and so can still see what they wrote."""
    to, by = _locked(to, by)
    if to.is_head_gm:
        return
    if not by.is_head_gm:
        raise Refused("The campaign is no longer yours to hand over.")
    for member, role in ((by, Role.CO_GM), (to, Role.GM)):
        member.role = role
        member.save(update_fields=["role"])


@transaction.atomic
def remove_player(*, member: Member, by: Member | None = None) -> None:
    """Remove the member, and revoke the open invites so that they cannot rejoin."""
    (member,) = _locked(member)
    if member.is_head_gm:
        raise Refused("The GM cannot be removed from the table.")
    if by and not by.may_reseat(member):
        raise Refused("Only the GM can remove a co-GM.")
    member.campaign.invites.open().update(revoked=timezone.now())
    _unseat(member, Departure.Reason.REMOVED)


@transaction.atomic
def leave(*, member: Member) -> None:
    """Their fighters stay, and are theirs again if they come back."""
    (member,) = _locked(member)
    if member.is_head_gm:
        raise Refused("Hand the campaign over before you leave it.")
    _unseat(member, Departure.Reason.LEFT)
