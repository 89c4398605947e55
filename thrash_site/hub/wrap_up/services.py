import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from campaigns.errors import Refused
from campaigns.models import Campaign, GameSession
from campaigns.once import first_time
from campaigns.services import finish_session, lock_campaign, reopen_session
from characters.models import Fighter, LedgerEntry, Snapshot
from characters.rules import prices
from characters.services import ledger
from characters.services.locks import lock_fighters
from characters.services.snapshots import take_snapshot
from thrash_site import live
from thrash_site.accounts.models import User
from thrash_site.hub.sessions.record import standing_rows


@dataclass(frozen=True, slots=True)
class Award:
    destiny: int
    reason: str


def awards_of(campaign: Campaign, number: int) -> QuerySet[LedgerEntry]:
    return standing_rows(campaign, ledger.Source.AWARD).filter(session=number)


def _approved(campaign: Campaign, ids: Iterable[UUID]) -> set[UUID]:
    theirs = campaign.fighters.filter(pk__in=list(ids), approved__isnull=False, is_npc=False)
    return set(theirs.values_list("pk", flat=True))


def _pay(fighter: Fighter, award: Award, number: int, by: User) -> None:
    destiny, reason = prices.award(award.destiny, award.reason, fighter.build, fighter.rulebook)
    ledger.earn(fighter=fighter, source=ledger.Source.AWARD, reason=reason, by=by, destiny=destiny, session=number)


@transaction.atomic
def end_session(
    *,
    campaign: Campaign,
    number: int,
    awards: Mapping[UUID, Award],
    notes: str,
    by: User,
    title: str | None = None,
) -> GameSession:
    """Count the session, pay those who played and note how everyone stands. A second try at a number is refused."""
    session = finish_session(campaign=campaign, number=number, recap=notes)
    if title is not None:
        session.title = title
        session.save(update_fields=["title"])
    playing = campaign.fighters.in_play().filter(is_npc=False).values_list("pk", flat=True)
    fighters = lock_fighters({*playing, *_approved(campaign, awards)}).values()
    for fighter in fighters:
        if award := awards.get(fighter.pk):
            _pay(fighter, award, number, by)
        take_snapshot(fighter)
    session.attendees.remove(*{each.owner_id for each in fighters if each.owner_id})
    session.attendees.add(by, *{each.owner_id for each in fighters if each.owner_id and each.pk in awards})
    return session


@transaction.atomic
def correct_session(
    *,
    campaign: Campaign,
    number: int,
    awards: Mapping[UUID, Award],
    by: User,
    key: UUID,
    words: Mapping[str, str | datetime.date | None] | None = None,
) -> None:
    """Replace these fighters' awards, and the title, date or recap if `words` has them. The old rows are reversed."""
    campaign = lock_campaign(campaign)
    session = campaign.game_sessions.finished().filter(number=number)
    if not session.exists():
        raise Refused(f"Session {number} has been reopened. End it again instead.")
    if not first_time(key):
        return
    session.update(**(words or {}))
    for fighter in lock_fighters(_approved(campaign, awards)).values():
        _replace_award(fighter, awards[fighter.pk], number, by)
    live.publish(campaign.topic)


def _replace_award(fighter: Fighter, award: Award, number: int, by: User) -> None:
    """Take back first, so that the old award does not count against a cap, unless some of it has been spent."""
    old = list(awards_of(fighter.campaign, number).filter(fighter=fighter))
    is_spent = ledger.balance(fighter).destiny < sum(row.destiny for row in old)
    if is_spent:
        _pay(fighter, award, number, by)
    for row in old:
        ledger.record_reversal(fighter=fighter, entry=row, by=by)
    if not is_spent:
        _pay(fighter, award, number, by)


@transaction.atomic
def reopen(*, campaign: Campaign, number: int, by: User) -> GameSession:
    """Undo the wrap-up: the count goes back and its awards are reversed. If one has been spent, nothing changes."""
    session = reopen_session(campaign=campaign, number=number)
    fighters = lock_fighters(campaign.fighters.filter(is_npc=False).values_list("pk", flat=True))
    for row in awards_of(campaign, number):
        ledger.record_reversal(fighter=fighters[row.fighter_id], entry=row, by=by)
    # Ending the session takes these again.
    Snapshot.objects.filter(fighter__in=campaign.fighters.in_play(), after_session=number).delete()
    return session
