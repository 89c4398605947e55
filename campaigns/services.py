"""Everything that changes a campaign or who sits at its table."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from thrash_site import live
from thrash_site.accounts.models import User
from thrash_site.accounts.services import create_account

from .errors import Refused
from .models import Campaign, GameSession, Invite, Member
from .once import first_time
from .rulebook import Options


def _lock(campaign_id: UUID) -> Campaign:
    # A no-key lock lets other requests go on adding rows that point at the campaign.
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


@transaction.atomic
def create_campaign(*, gm: User, name: str, options: Options, key: UUID | None = None) -> Campaign:
    """Start a campaign. The same key again gives the campaign that it made."""
    if key is not None and not first_time(key):
        mine = Campaign.objects.filter(members__user=gm, members__role=Member.Role.GM, name=name)
        if made := mine.order_by("created").last():
            return made
    campaign = Campaign(name=name)
    campaign.options = options
    campaign.save()
    Member.objects.create(campaign=campaign, user=gm, role=Member.Role.GM)
    return campaign


@transaction.atomic
def change_settings(
    *, campaign: Campaign, options: Mapping[str, object], name: str | None = None, sessions_played: int | None = None
) -> Campaign:
    """Change what is given, and keep everything else as it is now."""
    campaign = _lock(campaign.pk)
    if sessions_played is not None:
        last = campaign.game_sessions.finished().aggregate(last=Max("number"))["last"] or 0
        if sessions_played < last:
            raise Refused(f"Session {last} is on record, so the count cannot go below it.", field="sessions_played")
        campaign.sessions_played = sessions_played
    campaign.name = name or campaign.name
    campaign.options = Options.model_validate({**campaign.stored_options, **options})
    if campaign.options.groove not in campaign.rulebook.grooves:
        raise Refused("That groove has just been deleted.", field="groove")
    campaign.save()
    live.publish(campaign.topic)
    return campaign


@transaction.atomic
def finish_session(*, campaign: Campaign, number: int, recap: str = "") -> GameSession:
    """Count the next session, and bring `campaign` up to date. Naming the number makes a repeat harmless."""
    locked = _lock(campaign.pk)
    if number < locked.next_session:
        raise Refused(f"Session {number} has already ended.")
    if number > locked.next_session:
        raise Refused(f"The next session to end is {locked.next_session}, not {number}.")
    level = locked.power_level
    locked.sessions_played = number
    locked.save(update_fields=["sessions_played"])
    campaign.refresh_from_db()
    session, _ = campaign.game_sessions.get_or_create(number=number)
    session.finished, session.recap = timezone.now(), recap
    session.date = session.date or timezone.localdate()
    session.level_reached = locked.power_level if locked.power_level > level else None
    session.save()
    live.publish(campaign.topic)
    return session


@transaction.atomic
def create_invite(*, campaign: Campaign, lifetime: timedelta | None, key: UUID | None = None) -> Invite | None:
    """A new invite, or None if this key has made one already."""
    if key is not None and not first_time(key):
        return None
    return Invite.objects.create(campaign=campaign, expires=timezone.now() + lifetime if lifetime else None)


@transaction.atomic
def revoke_invite(*, invite: Invite) -> None:
    campaign = _lock(invite.campaign_id)
    campaign.invites.filter(pk=invite.pk, revoked=None).update(revoked=timezone.now())


@transaction.atomic
def join(*, invite: Invite, user: User) -> Member:
    """Seat the user as a player. Someone who has a seat keeps it."""
    campaign = _lock(invite.campaign_id)
    if not campaign.invites.open().filter(pk=invite.pk).exists():
        raise Refused("This invite no longer works. Ask your GM for a new one.")
    member, _ = Member.objects.get_or_create(campaign=campaign, user=user)
    live.publish(campaign.topic)
    return member


@transaction.atomic
def sign_up(*, invite: Invite, username: str, password: str) -> Member:
    """Make an account and seat it: both or neither."""
    return join(invite=invite, user=create_account(username=username, password=password))


@transaction.atomic
def remove_player(*, member: Member) -> None:
    """Take the seat away, and revoke the invites that would let its holder walk back in."""
    campaign = _lock(member.campaign_id)
    if member.is_gm:
        raise Refused("The GM cannot be removed from the table.")
    campaign.members.filter(pk=member.pk).delete()
    campaign.invites.open().update(revoked=timezone.now())
    live.publish(campaign.topic)
