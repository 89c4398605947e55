"""Opening a match's next fight as a live encounter."""

from django.db import transaction

from campaigns.errors import Refused
from characters.services.locks import lock
from characters.services.vitals import set_vitals
from combat import engine, services
from combat.engine.rest import Pools
from combat.engine.setup import HealthShown
from combat.models import Encounter, MatchFight, Tournament
from combat.models.encounter import NAME_LENGTH
from combat.services.locked_tournament import LockedTournament
from combat.services.npc_seats import NpcPick
from combat.tournaments import rules
from combat.tournaments.rules import wording
from combat.tournaments.rules.arrival import arrival, fresh_pools
from thrash_site.accounts.models import User


@transaction.atomic
def open_match(
    *, tournament: Tournament, match: str, by: User | None, stamp: str | None = None, seed: str | None = None
) -> Encounter:
    """The match's next fight, begun. If one is under way already, that one. `seed` is the dice's."""
    locked = LockedTournament(tournament, by=by)
    tournament = locked.tournament
    if (current := locked.bracket.by_key.get(match)) and current.status == "live":
        return Encounter.objects.get(match_fight=current.fights[-1].id)
    due = locked.match_to_fight(match, stamp)
    (first, first_pick), (second, second_pick) = (_get_ready(locked, due, side) for side in (1, 2))
    plan = services.prepare(
        campaign=tournament.campaign,
        picks=[pick for pick in (first_pick, second_pick) if isinstance(pick, services.FighterPick)],
        npcs=[pick for pick in (first_pick, second_pick) if isinstance(pick, NpcPick)],
        name=_title(locked, due),
        audience=tournament.audience,
        stage=tournament.stage,
    )
    encounter = services.begin(encounter=plan, by=by, seed=seed)
    row = MatchFight(tournament=tournament, encounter=encounter)
    row.set_fight(rules.Fight(id=0, match=due.key, corners=(first, second), state="live"))
    row.save()
    locked.commit()
    return encounter


def _title(locked: LockedTournament, match: rules.Match) -> str:
    part = wording.match_name(locked.bracket.plan, match)
    if match.counted or locked.tournament.best_of > 1:
        part += f", fight {len(match.counted) + 1}"
    return f"{locked.tournament.name[: NAME_LENGTH - len(part) - 2]}: {part}"


def _get_ready(
    locked: LockedTournament, match: rules.Match, side: int
) -> tuple[rules.Corner, services.FighterPick | NpcPick]:
    """Put an entrant in the shape in which they come to this fight. A stored fighter's goes on their sheet."""
    tournament, entrant = locked.tournament, locked.entrants[match.seeds[side - 1]]
    rulebook, seed = tournament.campaign.rulebook, entrant.seed
    fight_rules, reserves = engine.Rules.of(rulebook), rulebook.options.reserve_health

    if entrant.npc:
        sheet = entrant.npc.npc.entrant("npc", fight_rules).sheet
        pools = arrival(locked.bracket, match, seed, sheet, fight_rules, reserves) or fresh_pools(sheet, reserves)
        pick = NpcPick(entrant.npc, side, health_shown="bar", health_lost=max(0, sheet.health.total - pools.health))
        return rules.Corner(seed=seed, reserve=pools.reserve), pick

    if entrant.fighter is None or entrant.fighter.retired:
        raise Refused(f"{entrant} is no longer in play. Withdraw them, or type in the result.")
    fighter = lock(entrant.fighter)
    as_they_are = Pools(fighter.health, fighter.ki, fighter.reserve)
    usual = fresh_pools(fighter.sheet, reserves) if tournament.fresh else as_they_are
    pools = arrival(locked.bracket, match, seed, fighter.sheet, fight_rules, reserves) or usual
    set_vitals(fighter=fighter, health=pools.health, ki=pools.ki, reserve=pools.reserve)
    shown: HealthShown = "bar" if fighter.is_npc else "exact"
    return rules.Corner(seed=seed, reserve=pools.reserve), services.FighterPick(fighter, side, health_shown=shown)
