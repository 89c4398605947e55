"""Creating and revoking invites, and joining a campaign through one."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.errors import Refused
from campaigns.idempotency import first_time
from campaigns.models import Campaign, Invite, Member
from thrash_site import live
from thrash_site.accounts.models import User
from thrash_site.accounts.services import create_account

from .locks import lock_campaign
from .sessions import count_as_present


@transaction.atomic
def create_invite(
    *, campaign: Campaign, lifetime: timedelta | None, role: str = Member.Role.PLAYER, key: UUID | None = None
) -> Invite | None:
    """A new invite, or None if this key has made one already."""
    if key is not None and not first_time(key):
        return None
    return Invite.objects.create(campaign=campaign, role=role, expires=timezone.now() + lifetime if lifetime else None)


@transaction.atomic
def revoke_invite(*, invite: Invite) -> None:
    campaign = lock_campaign(invite.campaign)
    campaign.invites.filter(pk=invite.pk, revoked=None).update(revoked=timezone.now())


@transaction.atomic
def join(*, invite: Invite, user: User) -> Member:
    """Add the user in the invite's role. An existing member keeps their role."""
    campaign = lock_campaign(invite.campaign)
    if not campaign.invites.open().filter(pk=invite.pk).exists():
        raise Refused("This invite no longer works. Ask your GM for a new one.")
    member, is_new = campaign.members.get_or_create(user=user, defaults={"role": invite.role_for(user)})
    if is_new:
        count_as_present(member)
    live.publish(campaign.topic)
    return member


@transaction.atomic
def sign_up(*, invite: Invite, username: str, password: str) -> Member:
    """Create an account and join the campaign, in one transaction."""
    return join(invite=invite, user=create_account(username=username, password=password))
