"""Who is in a tournament: forming teams, filling empty places with rivals, and drawing the seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import SystemRandom

from campaigns.errors import Refused
from campaigns.models import Campaign
from characters.models import Fighter
from characters.rules.looks import as_chosen
from combat.models import RosterNpc, Tournament, TournamentEntrant
from combat.models.npcs import MOST_NPCS
from combat.npcs import rivals
from combat.tournaments import rules


@dataclass(frozen=True)
class NewEntrant:
    who: Fighter | RosterNpc
    rank: int | None = None  # the lowest is the first seed; those with none follow, by lot
    team: int = 1  # in the relay of two teams
    team_name: str = ""  # where the entrants are teams; those with none are put together, the players' first


@dataclass(frozen=True)
class Filling:
    """How big the field is to be."""

    places: int | None = None  # fighters or teams; rivals take those that are empty, and fill short teams
    level: int | None = None  # of the rivals; by default the campaign's
    team_size: int = 3


@dataclass
class _Side:
    name: str
    members: list[NewEntrant]

    @property
    def rank(self) -> tuple[bool, int]:
        return min(((each.rank is None, each.rank or 0) for each in self.members), default=(True, 0))


def enter(tournament: Tournament, entries: Sequence[NewEntrant], filling: Filling) -> None:
    """Generated rivals come after everyone who was picked. The caller saves the tournament."""
    rng, has_teams = SystemRandom(), bool(tournament.team_match)
    sides = _teams(entries, filling.team_size) if has_teams else [_Side("", [entry]) for entry in entries]
    sides = sorted(rng.sample(sides, len(sides)), key=lambda side: side.rank)
    if tournament.format == Tournament.Format.RELAY:
        filling = Filling()
    _check_size(tournament, sides, filling)
    if filling.places:
        sides += [_Side("", []) for _ in range(filling.places - len(sides))]
        size = filling.team_size if has_teams else 1
        short = [side for side in sides for _ in range(size - len(side.members))]
        for side, npc in zip(short, _add_rivals(tournament.campaign, len(short), filling.level), strict=True):
            side.members.append(NewEntrant(npc))
    made_up = rivals.team_names(rng, [side.name for side in sides])
    tournament.team_names = [side.name or next(made_up) for side in sides if has_teams]
    places = [
        (seed if has_teams else entry.team, entry) for seed, side in enumerate(sides, 1) for entry in side.members
    ]
    rows = [_row(tournament, number, team, entry.who) for number, (team, entry) in enumerate(places, 1)]
    TournamentEntrant.objects.bulk_create(rows)


def _teams(entries: Sequence[NewEntrant], size: int) -> list[_Side]:
    named: dict[str, _Side] = {}
    for entry in entries:
        if name := " ".join(entry.team_name.split()):
            named.setdefault(name.casefold(), _Side(name, [])).members.append(entry)
    teams = list(named.values())
    for is_npc in (False, True):
        free = [each for each in entries if not each.team_name.strip() and _is_npc(each.who) == is_npc]
        teams += [_Side("", free[start : start + size]) for start in range(0, len(free), size)]
    return teams


def _is_npc(who: Fighter | RosterNpc) -> bool:
    return isinstance(who, RosterNpc) or who.is_npc


def _check_size(tournament: Tournament, sides: Sequence[_Side], filling: Filling) -> None:
    count, most = max(len(sides), filling.places or 0), dict[str, int](**rules.LIMITS)[tournament.format]
    what = "teams" if tournament.team_match else "entrants"
    if count < 2:
        raise Refused(f"A tournament needs at least two {what}.")
    if count > most:
        raise Refused(f"This format holds at most {most} {what}, and you have picked {count}.")
    if large := next((side for side in sides if len(side.members) > rules.LARGEST_TEAM), None):
        raise Refused(f"A team has at most {rules.LARGEST_TEAM} members, and {large.name} has {len(large.members)}.")


def _add_rivals(campaign: Campaign, count: int, level: int | None) -> list[RosterNpc]:
    """They join the roster, where the GM can change them."""
    taken = list(campaign.npcs.values_list("name", flat=True))
    if count > (room := max(0, MOST_NPCS - len(taken))):
        raise Refused(f"That takes {count} rivals, and the NPC roster has room for {room}.", field="places")
    level = campaign.options.power_level(campaign.sessions_played) if level is None else level
    taken += campaign.fighters.values_list("name", flat=True)
    rows = []
    for rival in islice(rivals.rivals(SystemRandom(), level, taken), count):
        row = RosterNpc(campaign=campaign, notes=rival.tip, color=rival.color, accent=rival.accent)
        row.stored_look = as_chosen(rival.look)
        row.set_npc(rival.npc)
        rows.append(row)
    return RosterNpc.objects.bulk_create(rows)


def _row(tournament: Tournament, number: int, team: int, who: Fighter | RosterNpc) -> TournamentEntrant:
    row = TournamentEntrant(tournament=tournament, seed=number, team=team, name=who.name)
    if isinstance(who, Fighter):
        row.fighter, row.color, row.accent = who, who.build.profile.color, who.build.profile.accent
    else:
        row.npc, row.color, row.accent = who, who.color, who.accent
    row.stored_look = as_chosen(who.look)
    return row
