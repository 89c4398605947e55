"""A player's result or recap of a match, and the GM's answer."""

from dataclasses import asdict

from django.db import transaction

from campaigns.errors import Refused
from combat.models import MatchReport, Tournament
from combat.services.locked_tournament import MOVED_ON, LockedTournament
from combat.tournaments.rules.reports import Report, ReportedResult
from thrash_site.accounts.models import User

from .results import TypedResult, enter_result


@transaction.atomic
def send(*, tournament: Tournament, match: str, stamp: str, result: TypedResult | None, recap: str, by: User) -> None:
    """It replaces any of theirs on that match that is still waiting."""
    locked = LockedTournament(tournament, by=by)
    locked.require_open()
    about = locked.match_to_fight(match, stamp) if result else locked.bracket.by_key.get(match)
    if about is None or len(about.seeds) < 2 or stamp.split("-")[:2] != list(map(str, about.seeds)):
        raise Refused(MOVED_ON)
    if result and result.winner not in (None, *about.seeds):
        raise Refused(MOVED_ON)
    if not (result or recap):
        raise Refused("Pick the winner, or write what happened.")
    accepted = locked.tournament.reports.filter(match=match, by=by, recap=recap).exclude(session=None)
    if any(row.report.is_about(about) for row in accepted):
        raise Refused("The GM has accepted that recap already.")
    said = ReportedResult(**asdict(result)) if result else None
    report = Report(seeds=(about.seeds[0], about.seeds[1]), stamp=about.stamp, result=said)
    locked.tournament.reports.filter(match=match, by=by, session=None).delete()
    locked.tournament.reports.create(match=match, by=by, recap=recap, stored=report.model_dump(mode="json"))
    locked.save()


@transaction.atomic
def accept(*, tournament: Tournament, report: int, by: User | None) -> None:
    """Its result is entered, unless the match has had another since. Its recap is shown to the table."""
    locked = LockedTournament(tournament, by=by)
    row = locked.tournament.reports.filter(pk=report).first()
    if row is None:
        raise Refused("That report has been answered, or its player has changed it.")
    if row.session is not None:
        return
    match, said = locked.bracket.by_key.get(row.match), row.report
    if match is None or not said.is_about(match) or not (row.recap or said.can_be_entered(match)):
        raise Refused(MOVED_ON)
    if said.result and said.can_be_entered(match):
        enter_result(tournament=tournament, match=row.match, result=TypedResult(**said.result.model_dump()), by=by)
    _keep_recap(row, locked.tournament.campaign.next_session)
    locked.publish()


def _keep_recap(row: MatchReport, session: int) -> None:
    if row.recap:
        row.session = session
        row.save(update_fields=["session"])
    else:
        row.delete()


@transaction.atomic
def decline(*, tournament: Tournament, report: int) -> None:
    """Of one that was accepted, only the recap goes."""
    locked = LockedTournament(tournament, by=None)
    locked.tournament.reports.filter(pk=report).delete()
    locked.publish()
