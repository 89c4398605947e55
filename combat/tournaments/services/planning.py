"""Setting a tournament up, announcing it, and calling it off."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from random import SystemRandom
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from campaigns import bin
from campaigns.errors import Refused
from campaigns.idempotency import first_time
from campaigns.models import Campaign
from characters.models import Fighter
from characters.rules.looks import as_chosen
from combat.models import RosterNpc, Tournament, TournamentEntrant
from combat.services.locked_tournament import LockedTournament
from combat.tournaments import rules
from thrash_site import live


@dataclass(frozen=True)
class TournamentTerms:
    name: str
    format: rules.Format = "elimination"
    best_of: int = 1
    fresh: bool = True
    stage: str = ""
    audience: bool = True


@dataclass(frozen=True)
class NewEntrant:
    who: Fighter | RosterNpc
    rank: int | None = None  # the lowest is the first seed; those with none follow, by lot
    team: int = 1


@transaction.atomic
def create(
    *, campaign: Campaign, terms: TournamentTerms, entries: Sequence[NewEntrant], key: UUID | None = None
) -> Tournament:
    """A draft. The same key again gives the same tournament."""
    if key is not None and not first_time(key):
        if made := campaign.tournaments.filter(pk=key).first():
            return made
        raise Refused("That form has been used already. Reload the page and try again.")
    _check(campaign, terms, entries)
    tournament = Tournament.objects.create(pk=key or uuid4(), campaign=campaign, **asdict(terms))
    _enter(tournament, entries)
    live.publish(campaign.topic)
    return tournament


@transaction.atomic
def change(
    *, tournament: Tournament, terms: TournamentTerms, entries: Sequence[NewEntrant] | None = None
) -> Tournament:
    """Once there has been a fight or a withdrawal, the format, the length of a match and the entrants are fixed."""
    locked = LockedTournament(tournament, by=None)
    tournament = locked.tournament
    reshaped = entries is not None or (terms.format, terms.best_of) != (tournament.format, tournament.best_of)
    if reshaped and locked.bracket.has_begun:
        raise Refused("The first match has begun, so the format and the entrants are fixed. Reload the page.")
    for name, value in asdict(terms).items():
        setattr(tournament, name, value)
    if entries is not None:
        _check(tournament.campaign, terms, entries)
        tournament.entrants.all().delete()
        _enter(tournament, entries)
    locked.save()
    return tournament


def _check(campaign: Campaign, terms: TournamentTerms, entries: Sequence[NewEntrant]) -> None:
    if len(entries) < 2:
        raise Refused("A tournament needs at least two entrants.")
    if len(entries) > (most := rules.LIMITS[terms.format]):
        raise Refused(f"This format holds at most {most} entrants, and you have picked {len(entries)}.")
    if len({entry.who.pk for entry in entries}) < len(entries):
        raise Refused("Each fighter can enter once.")
    if terms.format == "relay" and {entry.team for entry in entries} != {1, 2}:
        raise Refused("A relay needs someone on each team.")
    if terms.format == "relay" and terms.best_of != 1:
        raise Refused("In a relay each bout is a single fight.", field="best_of")
    for who in (entry.who for entry in entries):
        if who.campaign_id != campaign.pk or (isinstance(who, Fighter) and (who.approved is None or who.retired)):
            raise Refused(f"{who} is not in play in this campaign.")


def _enter(tournament: Tournament, entries: Sequence[NewEntrant]) -> None:
    by_lot = SystemRandom().sample(entries, len(entries))
    rows = []
    for seed, entry in enumerate(sorted(by_lot, key=lambda entry: (entry.rank is None, entry.rank)), 1):
        row = TournamentEntrant(tournament=tournament, seed=seed, team=entry.team, name=entry.who.name)
        if isinstance(entry.who, Fighter):
            profile = entry.who.build.profile
            row.fighter, row.color, row.accent = entry.who, profile.color, profile.accent
        else:
            row.npc, row.color, row.accent = entry.who, entry.who.color, entry.who.accent
        row.stored_look = as_chosen(entry.who.look)
        rows.append(row)
    TournamentEntrant.objects.bulk_create(rows)


@transaction.atomic
def announce(*, tournament: Tournament) -> None:
    """Show a draft to the table, or resume a tournament that was called off."""
    locked = LockedTournament(tournament, by=None)
    locked.tournament.announced = locked.tournament.announced or timezone.now()
    locked.tournament.called_off = False
    locked.save()


@transaction.atomic
def call_off(*, tournament: Tournament) -> None:
    """Its results stay in everyone's record."""
    locked = LockedTournament(tournament, by=None)
    if locked.tournament.is_running:
        locked.tournament.called_off = True
        locked.save()


@transaction.atomic
def discard(*, tournament: Tournament) -> None:
    locked = LockedTournament(tournament, by=None)
    if locked.bracket.fights:
        raise Refused("It has had its first fight, so it stays in the campaign's history. Call it off instead.")
    live.publish(locked.tournament.campaign.topic)
    bin.put(locked.tournament, campaign=locked.tournament.campaign, kind="Tournament")
