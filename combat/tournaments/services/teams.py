"""What a team decides: its order, and when to tag."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.errors import Refused
from campaigns.models import Member
from combat import engine
from combat.models import Encounter, MatchFight, Tournament, TournamentEntrant
from combat.services import LockedFight
from combat.services.console.joining import bring_in
from combat.services.console.ruling import ActionBatch
from combat.services.locked_tournament import MOVED_ON, LockedTournament
from combat.tournaments import rules
from combat.tournaments.rules.teams import benches

from .opening import get_ready, seat_of


@transaction.atomic
def choose_order(*, tournament: Tournament, match: str, seed: int, members: Sequence[int], by: Member) -> None:
    """It can be changed until the match's first fight."""
    locked = LockedTournament(tournament, by=by.user)
    due = locked.bracket.by_key.get(match)
    if due is None or seed not in due.seeds or due.is_settled or not locked.bracket.plan.rosters:
        raise Refused(MOVED_ON)
    if not any(each.is_played_by(by) for each in locked.sides[seed]):
        raise Refused(f"Only the players of {locked.names[seed]} and the GM choose its order.")
    if due.has_begun:
        raise Refused("The match has begun, so the order is fixed.")
    if sorted(members) != sorted(locked.bracket.plan.rosters[seed - 1]):
        raise Refused("Give each of the team one place in the order.")
    locked.tournament.orders.update_or_create(match=match, seed=seed, defaults={"members": list(members)})
    locked.save()


def fighter_in(corner: rules.Corner, state: engine.State) -> rules.TeamMember | None:
    fighting = {fighter.key for fighter in state.standing()}
    return next((each for each in corner.members if each.key in fighting), None)


def partners(bracket: rules.Bracket, fight: rules.Fight, side: int, state: engine.State) -> list[int]:
    """The numbers of those whom that side could tag in."""
    match = bracket.by_key[fight.match]
    came_in = {each.number: state.fighters.get(each.key) for each in fight.corners[side].members}
    busy = {number for number, now in came_in.items() if now and (now.status != "left" or not now.health)}
    return [number for number in benches(bracket.plan, match.seeds, match.counted)[side].left if number not in busy]


@transaction.atomic
def tag(*, tournament: Tournament, fight: int, number: int, by: Member) -> None:
    """On their own turn a fighter gives their place to a partner, who acts from the next round."""
    locked = LockedTournament(tournament, by=by.user)
    row, partner = locked.tournament.fights.filter(pk=fight).first(), locked.entrants.get(number)
    if not (row and row.encounter and row.encounter.is_tag and row.encounter.is_live):
        raise Refused("That tag fight is not under way.")
    if partner is None or partner.team not in row.fight.seeds:
        raise Refused(MOVED_ON)
    side, state = row.fight.seeds.index(partner.team), row.encounter.state
    leaving = fighter_in(row.fight.corners[side], state)
    if leaving is None or number not in partners(locked.bracket, row.fight, side, state):
        raise Refused(f"{partner} cannot come in now.")
    tagger = locked.entrants[leaving.number]
    if not tagger.is_played_by(by):
        raise Refused(f"It is up to {tagger} to tag.")
    if not any((prompt.fighter, prompt.kind) == (leaving.key, "turn") for prompt in engine.prompts(state)):
        raise Refused(f"{tagger} can tag only on their own turn.")
    _swap(locked, row, row.encounter, side, leaving.key, partner)
    locked.save()


def _swap(
    locked: LockedTournament, row: MatchFight, encounter: Encounter, side: int, leaving: str, partner: TournamentEntrant
) -> None:
    """It is one step of the fight, so one undo takes it back."""
    fight, fighters = row.fight, encounter.state.fighters
    corner = fight.corners[side]
    if earlier := next((each for each in corner.members if each.number == partner.seed and each.key in fighters), None):
        batch = ActionBatch(LockedFight(encounter, by=locked.by))
        batch.apply(engine.gm_actions.SetValue(on=earlier.key, value="health", to=fighters[earlier.key].health))
        batch.apply(engine.gm_actions.Remove(on=leaving))
        batch.store(None)
        return
    _, pick = get_ready(locked, locked.bracket.by_key[fight.match], side + 1, partner)
    bring_in(encounter=encounter, pick=pick, by=locked.by, instead_of=leaving)
    members = [each for each in corner.members if each.number != partner.seed and each.key in fighters]
    members.append(rules.TeamMember(number=partner.seed, key=seat_of(encounter, partner)))
    corners = list(fight.corners)
    corners[side] = corner.model_copy(update={"members": tuple(members)})
    row.set_fight(fight.model_copy(update={"corners": tuple(corners)}))
    row.save()
