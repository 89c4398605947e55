"""Results that the GM types in, corrects or clears, and withdrawals.

One that would change more than itself raises `HasConsequences`, which says what. Its token, as `accept`, lets it go on.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.errors import Refused
from campaigns.idempotency import first_time
from combat.models import MatchFight, Tournament
from combat.services.locked_tournament import MOVED_ON, LockedTournament
from combat.tournaments import rules
from thrash_site.accounts.models import User


@dataclass(frozen=True)
class TypedResult:
    """The rest is about the winner. With no winner it is a draw."""

    winner: int | None
    health: int | None = None
    unhurt: bool = False
    halved: bool = False
    by_super: bool = False

    def written_on(self, fight: rules.Fight) -> rules.Fight:
        if self.winner not in (None, *fight.seeds):
            raise Refused(MOVED_ON)
        facts = {"health": self.health, "unhurt": self.unhurt, "halved": self.halved}
        beaten = {"health": None, "unhurt": False, "halved": False}
        corners = tuple(each.model_copy(update=facts if each.seed == self.winner else beaten) for each in fight.corners)
        by_super = self.by_super and self.winner is not None
        changes = {"state": "over", "winner": self.winner, "corners": corners, "by_super": by_super, "typed": True}
        return fight.model_copy(update=changes)


@transaction.atomic
def enter_result(
    *,
    tournament: Tournament,
    match: str,
    result: TypedResult,
    by: User | None,
    stamp: str | None = None,
    key: UUID | None = None,
) -> None:
    """The match's next fight, played on paper or narrated. Between teams, it stands for the whole match."""
    locked = LockedTournament(tournament, by=by)
    if key is not None and not first_time(key):
        return
    first, second = (rules.Corner(seed=seed) for seed in locked.match_to_fight(match, stamp).seeds)
    row = MatchFight(tournament=tournament, entered=timezone.now(), session=locked.tournament.campaign.next_session)
    row.set_fight(result.written_on(rules.Fight(id=0, match=match, corners=(first, second))))
    row.save()
    locked.commit()


@transaction.atomic
def correct_result(
    *,
    tournament: Tournament,
    fight: int,
    result: TypedResult | None,
    by: User | None,
    accept: str = "",
    key: UUID | None = None,
) -> None:
    """With no result, the fight is taken off the bracket. Its encounter, if it had one, is marked as struck out."""
    locked = LockedTournament(tournament, by=by)
    if key is not None and not first_time(key):
        return
    row = locked.tournament.fights.filter(pk=fight).first()
    if row is None:
        raise Refused(MOVED_ON)
    if row.fight.state == "live":
        raise Refused("That fight is under way. End it there, and the bracket follows.")
    if result is None:
        row.delete()
    else:
        row.set_fight(result.written_on(row.fight))
        row.save()
    locked.commit(accept=accept)


@transaction.atomic
def set_withdrawn(*, tournament: Tournament, seed: int, withdrawn: bool, by: User | None, accept: str = "") -> None:
    """Their results stand, and each match that they have yet to finish is a walkover."""
    locked = LockedTournament(tournament, by=by)
    locked.require_open()
    side, entrant = locked.sides.get(seed), locked.names.get(seed)
    if side is None:
        raise Refused("The entrants have changed since you opened the page. Look at them again.")
    if withdrawn == (seed in locked.bracket.plan.withdrawn):
        return
    if withdrawn and not locked.bracket.can_withdraw(seed):
        raise Refused(f"{entrant} has no match left to withdraw from.")
    if withdrawn and any(match.status == "live" for match in locked.bracket.matches_of(seed)):
        raise Refused(f"{entrant} is in the middle of a match. End that fight first.")
    when = timezone.now() if withdrawn else None
    for each in side:
        each.withdrawn = when
        each.save(update_fields=["withdrawn"])
    locked.commit(accept=accept)
