"""Quick ways to set a tournament up and to move it along."""

from django.urls import reverse

from combat import services
from combat.tournaments.board import Board
from combat.tournaments.services import opening, planning, results
from combat.tournaments.services.planning import NewEntrant, TournamentTerms
from combat.tournaments.services.results import TypedResult
from tests.combat.scenes import set_value


def drafted(*entrants, teams=None, name="Harbour Cup", **terms):
    """Seeded in the order given."""
    entries = [NewEntrant(who, rank, teams[rank] if teams else 1) for rank, who in enumerate(entrants)]
    return planning.create(campaign=entrants[0].campaign, terms=TournamentTerms(name, **terms), entries=entries)


def announced(*entrants, **terms):
    tournament = drafted(*entrants, **terms)
    planning.announce(tournament=tournament)
    return board(tournament).tournament


def of_teams(teams, *, filling=None, team_match="relay", **terms):
    """`teams` gives each one's members by its name. They are seeded in that order."""
    entries = [NewEntrant(who, rank, team_name=name) for rank, name in enumerate(teams) for who in teams[name]]
    terms = TournamentTerms("Harbour Cup", team_match=team_match, **terms)
    tournament = planning.create(campaign=entries[0].who.campaign, terms=terms, entries=entries, filling=filling)
    planning.announce(tournament=tournament)
    return board(tournament).tournament


def board(tournament):
    tournament.refresh_from_db()
    return Board(tournament)


def match(tournament, key):
    return board(tournament).bracket.by_key[key]


def opened(tournament, key="1-1"):
    return opening.open_match(tournament=tournament, match=key, by=None, seed="a fixed seed")


def won(fight, by, **health):
    """The GM sets the fighters' Health, then calls it for one of them."""
    for key, left in health.items():
        set_value(fight, key.replace("_", "-"), "health", left)
    services.end(encounter=fight, by=None, winner=fight.state.fighters[by].side)


def typed(tournament, key, winner, **facts):
    results.enter_result(tournament=tournament, match=key, result=TypedResult(winner, **facts), by=None)
    return tournament.fights.last().pk


def set_options(campaign, **options):
    campaign.options = campaign.options.model_copy(update=options)
    campaign.save()


def career_page(fighter):
    return reverse("combat:career", args=[fighter.campaign_id, fighter.pk])


def url(name, tournament, *more):
    return reverse(f"combat:{name}", args=[tournament.campaign_id, tournament.pk, *more])
