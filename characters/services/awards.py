"""The only owner of what a session paid: ending, correcting and reopening it all go through here.

Callers hold the locks of the fighters whose awards they change.
"""

from collections.abc import Mapping
from uuid import UUID

from campaigns.errors import Refused
from campaigns.models import GameSession
from characters.models import Fighter, LedgerEntry, SessionAward
from characters.models.ledger import unreversed
from characters.rules import awards as rules
from characters.rules import prices
from thrash_site.accounts.models import User

from . import ledger


def awards_of(session: GameSession) -> dict[UUID, SessionAward]:
    """By fighter. An award that release 0.1.0 paid is read from its ledger row, and saved once it is changed."""
    kept = SessionAward.objects.filter(session__campaign=session.campaign_id, session__number=session.number)
    found = {award.fighter_id: award for award in kept.select_related("entry__reversal")}
    rows = LedgerEntry.objects.filter(
        unreversed(), fighter__campaign=session.campaign_id, source=ledger.Source.AWARD, session=session.number
    )
    for row in rows.exclude(fighter__in=list(found)):
        held, cap = max(0, row.destiny_after - row.destiny), session.campaign.options.destiny_cap
        reason, terms = rules.read_row(row.reason, paid=max(0, row.destiny), held=held, cap=cap)
        award = SessionAward(
            session=session, fighter_id=row.fighter_id, destiny=terms.awarded, reason=reason, entry=row
        )
        award.terms = terms
        found[row.fighter_id] = award
    return found


def new_award(*, session: GameSession, fighter: Fighter, destiny: int) -> SessionAward:
    """Not yet paid or saved. It takes its terms from how the fighter stands now."""
    award = SessionAward(session=session, fighter=fighter)
    due, _ = prices.award(destiny, "", fighter.build, fighter.rulebook)
    award.terms = rules.Terms(destiny, due, ledger.balance(fighter).destiny, fighter.campaign.options.destiny_cap)
    return award


def pay(*, award: SessionAward, fighter: Fighter, destiny: int, reason: str, by: User) -> None:
    """Make the award this number, in place of whatever it was. The same number pays the same."""
    options, old, held = fighter.campaign.options, award.entry, ledger.balance(fighter).destiny
    if options.pure_combat and destiny > award.destiny:
        raise Refused(ledger.NO_DESTINY)
    reversal = getattr(old, "reversal", None)
    standing = None if reversal else old
    previous = rules.PreviousPayment(
        award.destiny, award.paid, reversal.destiny_after + award.paid if reversal else held
    )
    held -= standing.destiny if standing else 0
    due, words = rules.due(destiny, reason, award.terms, fighter.build, fighter.rulebook)
    paid, cap = rules.capped(
        due, awarded=destiny, terms=award.terms, previous=previous, held=held, cap=options.destiny_cap
    )

    # The balance may never be below 0, so an award that is partly spent is paid anew before it is taken back.
    if standing and held >= 0:
        ledger.record_reversal(fighter=fighter, entry=standing, by=by)
    award.entry = None
    if destiny:
        award.entry = ledger.record(
            fighter=fighter,
            source=ledger.Source.AWARD,
            reason=ledger.noting_loss(words, due - paid, cap),
            by=by,
            destiny=paid,
            session=award.session.number,
        )
    if standing and held < 0:
        ledger.record_reversal(fighter=fighter, entry=standing, by=by)
    award.destiny, award.reason = destiny, ledger.shortened(reason)
    award.save()


def take_back(*, session: GameSession, fighters: Mapping[UUID, Fighter], by: User) -> None:
    """Reverse what the session paid, and keep its awards for when it ends again."""
    for award in awards_of(session).values():
        if award.entry and not hasattr(award.entry, "reversal"):
            ledger.record_reversal(fighter=fighters[award.fighter_id], entry=award.entry, by=by)
        award.save()


def clear(entry: LedgerEntry) -> None:
    """A row that the GM reverses on the ledger leaves its session with an award of 0."""
    SessionAward.objects.filter(entry=entry).update(destiny=0, entry=None)
