"""Keeping a bracket in step with its live fights."""

from collections.abc import Sequence

from campaigns.errors import Refused
from combat import engine
from combat.models import Encounter, MatchFight, Seat
from combat.services.history import backwards
from combat.tournaments.rules import wording
from combat.tournaments.rules.verdict import team_verdict, verdict
from thrash_site.accounts.models import User

from .locked_tournament import LockedTournament


def follow(encounter: Encounter, seats: Sequence[Seat], state: engine.State, *, by: User | None) -> None:
    """A fight has ended, or its ending has changed. The caller holds its locks, and has saved it."""
    rows = MatchFight.objects.filter(encounter=encounter)
    found = rows.select_related("tournament").first()
    if found is None:
        return
    locked = LockedTournament(found.tournament, by=by, from_a_fight=True)
    row = rows.first()  # again, now that no correction can strike it out
    if row is None or (row.fight.typed and state.over):  # the GM's correction stands until the ending is taken back
        return
    steps = list(encounter.steps.filter(number__in=[encounter.head, *(after for after, _ in backwards(encounter))]))
    states = [engine.state_from_json(step.stored_state, state.setup) for step in steps]
    events = [event for step in steps for event in step.events]
    if row.fight.corners[0].members:
        row.set_fight(team_verdict(row.fight, states, events))
    else:
        row.set_fight(verdict(row.fight, [seat.key for seat in seats[:2]], states, events))
    row.save()
    if since := [fight for fight in locked.redraw().struck if fight.state != "called-off"]:
        raise Refused(
            f"{locked.tournament} has moved on since this fight ({wording.fight_result(since[0], locked.names)}). "
            "Correct the result on the bracket instead, or clear the later ones first."
        )
    locked.commit(accept=True)
