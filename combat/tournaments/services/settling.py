"""Bots fight the matches that have no player's fighter in them, on a background thread.

Each step is an ordinary one in a transaction of its own, so the fights have replays and no lock is held for long.
"""

import logging

from django.db import OperationalError, transaction

from campaigns.errors import Refused
from combat import engine
from combat.engine import bots
from combat.models import Encounter, Tournament
from combat.services import LockedFight
from combat.services.locked_tournament import LockedTournament
from thrash_site import background

from .opening import open_match

logger = logging.getLogger(__name__)

EVERY_MATCH = "all"
BETWEEN_STEPS = 0.005  # seconds, in which requests have the process to themselves


@transaction.atomic
def settle(*, tournament: Tournament, match: str = EVERY_MATCH) -> None:
    """That match, or each one between NPCs as it comes up. The first fight begins here, so a refusal reaches the GM."""
    locked = LockedTournament(tournament, by=None)
    locked.require_open()
    locked.tournament.settling = match
    locked.save()
    if not (_being_fought(tournament) or _open_next(locked)):
        raise Refused("No match between NPCs is ready to be fought.")
    background.wake("tournaments")


@transaction.atomic
def stop(*, tournament: Tournament) -> None:
    """A fight that is under way is left to the GM."""
    locked = LockedTournament(tournament, by=None)
    locked.tournament.settling = ""
    locked.save()


def settle_next() -> float | None:
    """One step of one fight, or the opening of the next."""
    tournament = Tournament.objects.exclude(settling="").order_by("created").first()
    if tournament is None:
        return None
    try:
        with transaction.atomic():
            if encounter := _being_fought(tournament):
                _step(LockedFight(encounter, by=None))
            elif not _open_next(LockedTournament(tournament, by=None)):
                stop(tournament=tournament)
    except OperationalError:
        raise
    except Refused:  # the GM's next tap is told why
        stop(tournament=tournament)
    except Exception:
        logger.exception("Bots could not settle a match of tournament %s, so they have stopped", tournament.pk)
        stop(tournament=tournament)
    return BETWEEN_STEPS


def _being_fought(tournament: Tournament) -> Encounter | None:
    return Encounter.objects.live().filter(match_fight__tournament=tournament, off_screen=True).only("pk").first()


def _open_next(locked: LockedTournament) -> bool:
    tournament = locked.tournament
    for match in locked.bracket.matches if tournament.is_running and not tournament.campaign.archived else ():
        people = [each for seed in match.seeds for each in locked.sides[seed]]
        is_wanted = match.status == "ready" and tournament.settling in (EVERY_MATCH, match.key)
        if is_wanted and all(each.is_in_play and not each.players_fighter for each in people):
            open_match(tournament=tournament, match=match.key, by=None, off_screen=True)
            return True
    return False


def _step(fight: LockedFight) -> None:
    """After too many rounds, it goes to whoever has the greater share of their Health."""
    state = fight.state
    if state.over:
        return
    if state.round > bots.MOST_ROUNDS:
        ahead = max(state.standing(), key=lambda each: each.health / state.sheet(each.key).health.total)
        fight.apply(engine.EndFight(winner=ahead.side))
        return
    key = engine.prompts(state)[0].fighter
    seed = f"{state.setup.seed} {fight.encounter.version}"
    fight.apply(bots.decide(engine.with_destiny(state, {key: 0}), key, bots.DEFAULT_BOT, seed=seed))
