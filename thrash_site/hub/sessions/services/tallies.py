"""Numbers that the GM types in for the whole party: from paper sheets, or as a catch-up for a late joiner."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Avg

from campaigns.errors import Refused
from campaigns.idempotency import SENT_BEFORE, first_time
from campaigns.models import Campaign
from campaigns.services import change_settings, lock_campaign
from characters.models import Fighter
from characters.services import ledger, vitals
from characters.services.ledger import Source
from characters.services.locks import lock_fighters
from combat.models import Seat
from thrash_site.accounts.models import User
from thrash_site.hub.sessions.record import unreversed_rows


@dataclass(frozen=True, slots=True)
class TypedValues:
    """What a paper sheet says that a fighter has now. None leaves a number as it is."""

    health: int | None = None
    ki: int | None = None
    reserve: int | None = None
    destiny: int | None = None
    advances: int | None = None
    seen: int | None = None  # the fighter's last ledger row when the form was drawn


def _lock_party(campaign: Campaign, ids: Mapping[UUID, object]) -> dict[UUID, Fighter]:
    return lock_fighters(campaign.fighters.in_play().filter(pk__in=list(ids)).values_list("pk", flat=True))


@transaction.atomic
def enter_tallies(
    *,
    campaign: Campaign,
    tallies: Mapping[UUID, TypedValues],
    reason: str,
    by: User,
    key: UUID,
    sessions_played: int | None = None,
) -> None:
    """Make the app agree with the paper. The ledger gets the difference, and the cap on Destiny does not apply."""
    campaign = lock_campaign(campaign)
    if not first_time(key):
        party = _lock_party(campaign, tallies).items()
        if sessions_played in (None, campaign.sessions_played) and all(_agrees(it, tallies[pk]) for pk, it in party):
            return
        raise Refused(SENT_BEFORE)
    if sessions_played is not None:
        change_settings(campaign=campaign, options={}, sessions_played=sessions_played)
    for pk, fighter in _lock_party(campaign, tallies).items():
        _set_vitals(fighter, tallies[pk])
        _set_purse(fighter, tallies[pk], reason, by)


def _agrees(fighter: Fighter, tally: TypedValues) -> bool:
    held = ledger.balance(fighter)
    typed = (tally.health, tally.ki, tally.reserve, tally.destiny, tally.advances)
    now = (fighter.health, fighter.ki, fighter.reserve, held.destiny, held.advances)
    return all(number in (None, present) for number, present in zip(typed, now, strict=True))


def _set_vitals(fighter: Fighter, tally: TypedValues) -> None:
    if (tally.health, tally.ki, tally.reserve) == (None, None, None):
        return
    if Seat.objects.filter(fighter=fighter, is_live=True).exists():
        raise Refused(f"{fighter} is in a fight, which has their Health and Ki. End it first.")
    health = fighter.health if tally.health is None else tally.health
    vitals.set_vitals(
        fighter=fighter, health=health, ki=fighter.ki if tally.ki is None else tally.ki, reserve=tally.reserve
    )


def _set_purse(fighter: Fighter, tally: TypedValues, reason: str, by: User) -> None:
    held = ledger.balance(fighter)
    destiny = 0 if tally.destiny is None else tally.destiny - held.destiny
    advances = 0 if tally.advances is None else tally.advances - held.advances
    if destiny or advances:
        ledger.check_nothing_since(fighter, tally.seen)
        ledger.record(fighter=fighter, source=Source.PAPER, reason=reason, by=by, destiny=destiny, advances=advances)


def missed_awards(campaign: Campaign) -> Counter[UUID]:
    """For each late joiner, the average award of every session before they came, less any catch-up so far."""
    rows = unreversed_rows(campaign, Source.START, Source.CATCH_UP).filter(fighter__retired=None)
    found = list(rows.values_list("fighter", "source", "session", "destiny"))
    last_debut = max((session for _, source, session, _ in found if source == Source.START), default=0)
    awards = unreversed_rows(campaign, Source.AWARD).filter(session__lt=last_debut)
    averages = dict(awards.order_by().values_list("session").annotate(Avg("destiny")))
    missed: Counter[UUID] = Counter()
    for pk, source, session, destiny in found:
        if source == Source.START:
            missed[pk] += round(sum(average for number, average in averages.items() if number < session))
        else:
            missed[pk] -= destiny
    return +missed


@transaction.atomic
def catch_up(
    *,
    campaign: Campaign,
    awards: Mapping[UUID, int],
    by: User,
    key: UUID,
    seen: Mapping[UUID, int | None] | None = None,
) -> None:
    """Earned like any award, so a cap on Destiny holds. `seen` has the last ledger rows that the form knew of."""
    party = _lock_party(campaign, awards)
    for pk, fighter in party.items():
        ledger.check_nothing_since(fighter, (seen or {}).get(pk), Source.CATCH_UP)
    if not first_time(key):
        raise Refused(SENT_BEFORE)
    for pk, fighter in party.items():
        reason = "Catching up with the table"
        ledger.earn(fighter=fighter, source=Source.CATCH_UP, reason=reason, by=by, destiny=awards[pk])
