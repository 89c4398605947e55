"""Win–loss records across a campaign's tournaments."""

from dataclasses import dataclass, field

from characters.models import Fighter
from combat.models import Tournament

from .rules import Bracket, WinLoss, wording


@dataclass(frozen=True)
class TournamentRecord:
    tournament: Tournament
    record: WinLoss
    finish: str
    is_title: bool
    team: str = ""


@dataclass
class TournamentRecords:
    each: list[TournamentRecord] = field(default_factory=list)

    @property
    def record(self) -> WinLoss:
        return sum((showing.record for showing in self.each), WinLoss())

    @property
    def titles(self) -> int:
        return sum(showing.is_title for showing in self.each)


def _finish(tournament: Tournament, bracket: Bracket, seed: int) -> str:
    if seed in bracket.plan.withdrawn:
        return "Withdrew"
    if seed in bracket.champions:
        return "Champion"
    if bracket.champions and bracket.standings:
        return f"Place {next(row.place for row in bracket.standings if row.seed == seed)} of {bracket.plan.size}"
    if bracket.plan.format != "relay" and bracket.is_out(seed):
        *_, last = bracket.matches_of(seed)
        if bracket.pools and not last.feeders:
            return "Out: pools"
        return f"Out: {wording.round_name(bracket.plan, last.round).lower()}"
    return "Runner-up" if bracket.champions else tournament.status


def tournament_records_of(fighter: Fighter) -> TournamentRecords:
    """The latest tournament first. Three queries, or one for a fighter who has entered none."""
    entered = Tournament.objects.announced().filter(entrants__fighter=fighter).prefetch_related("entrants", "fights")
    found = TournamentRecords()
    for tournament in entered:
        sides = tournament.sides(tournament.entrants.all())
        seed = next(seed for seed, side in sides.items() if any(each.fighter_id == fighter.pk for each in side))
        team = tournament.team_names[seed - 1] if tournament.team_match else ""
        bracket = tournament.draw(tournament.entrants.all(), tournament.fights.all())
        finish = _finish(tournament, bracket, seed)
        found.each.append(TournamentRecord(tournament, bracket.record(seed), finish, finish == "Champion", team))
    return found
