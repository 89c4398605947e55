from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from campaigns.models import Campaign, GameSession
from campaigns.services import finish_session
from characters.services import ledger
from characters.services.locks import lock_fighters
from characters.services.snapshots import take_snapshot
from thrash_site.accounts.models import User


@dataclass(frozen=True, slots=True)
class Award:
    destiny: int
    reason: str


@transaction.atomic
def end_session(*, campaign: Campaign, number: int, awards: Mapping[UUID, Award], notes: str, by: User) -> GameSession:
    """Count the session, pay the awards and note how everyone stands. A second try at the same number is refused."""
    session = finish_session(campaign=campaign, number=number, recap=notes)
    playing = campaign.fighters.in_play().filter(is_npc=False).values_list("pk", flat=True)
    awarded = campaign.fighters.filter(pk__in=list(awards), approved__isnull=False).values_list("pk", flat=True)
    for fighter in lock_fighters({*playing, *awarded}).values():
        if (award := awards.get(fighter.pk)) and award.destiny:
            ledger.record(
                fighter=fighter,
                source=ledger.Source.AWARD,
                reason=award.reason,
                by=by,
                destiny=award.destiny,
                session=number,
            )
        take_snapshot(fighter)
    return session
