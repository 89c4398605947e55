"""The lab's four questions, each as a plan that holds today's sheets and rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from django.db.models import Q

from campaigns.errors import Refused
from campaigns.models import Campaign
from campaigns.rulebook import Rulebook
from characters.models import Fighter
from characters.rules import Build, make_sheet
from characters.rules.ready import quick_start, quick_starts
from combat import engine
from combat.engine.bots import STRENGTHS, Bot
from combat.models import Encounter, RosterNpc, Seat
from combat.services import FighterPick
from combat.services.locked import reraising_refusals
from combat.services.npc_seats import npc_entrant
from combat.services.plugins import encounter_plugins
from combat.services.preparing import seat_for

from .plans import SEED, LabEntrant, LabPlan, LabTrial, Question

MOST_IN_A_GRID = 16
FIELD = range(6, 11)  # how many fighters try a house rule out
DUELS_EACH_WAY = 2000  # about this many before a change, and as many after
PARTY = "Players’ fighters"
SENT = "Waiting for approval"
STARTS = "Quick starts"
NO_DESTINY = "Nobody spent Destiny."
DUELS = "Each pair fought one on one, fresh, with no map, changing places each time."


@dataclass(frozen=True)
class Contender:
    """Anyone who can be put in a duel, under whichever rules."""

    key: str
    name: str
    group: str
    entrant: Callable[[Rulebook], engine.Entrant]


def _built(build: Build, rulebook: Rulebook) -> engine.Entrant:
    return engine.Entrant("anyone", make_sheet(build, rulebook))


def _fighter(fighter: Fighter, rulebook: Rulebook) -> engine.Entrant:
    level = fighter.build.power_level if fighter.is_npc else _level(fighter.campaign, rulebook)
    return replace(_built(fighter.build.in_campaign(rulebook.options, level), rulebook), npc=fighter.is_npc)


def _start(id: str, campaign: Campaign, rulebook: Rulebook) -> engine.Entrant:
    """Built under today's rules, as a player's fighter was, so that only the change itself is measured."""
    build = quick_start(id, campaign.rulebook, campaign.power_level)
    return _built(build.in_campaign(rulebook.options, _level(campaign, rulebook)), rulebook)


def _npc(entry: RosterNpc, rulebook: Rulebook) -> engine.Entrant:
    return entry.npc.entrant("anyone", engine.Rules.of(rulebook))


def _level(campaign: Campaign, rulebook: Rulebook) -> int:
    return rulebook.options.power_level(campaign.sessions_played)


def _in_play(campaign: Campaign) -> list[Contender]:
    return [
        Contender(str(each.pk), each.name, "NPCs" if each.is_npc else PARTY, partial(_fighter, each))
        for each in campaign.fighters.in_play().order_by("is_npc", "name")
    ]


def _starts(campaign: Campaign) -> list[Contender]:
    return [
        Contender(each.id, each.archetype, STARTS, partial(_start, each.id, campaign))
        for each in quick_starts(campaign.rulebook)
    ]


def _draft(fighter: Fighter, rulebook: Rulebook) -> engine.Entrant:
    return _built(fighter.draft, rulebook)


def draft_key(fighter_id: object) -> str:
    return f"draft-{fighter_id}"


def _drafts(campaign: Campaign) -> list[Contender]:
    waiting = campaign.fighters.filter(Q(approved=None) | Q(stored_rebuild__isnull=False), retired=None)
    return [
        Contender(
            draft_key(each.pk),
            f"{each.name} (rebuilt)" if each.is_rebuilding else each.name,
            SENT if each.submitted else "Drafts",
            partial(_draft, each),
        )
        for each in waiting.order_by("submitted", "name")
    ]


def contenders(campaign: Campaign) -> list[Contender]:
    """For the GM alone."""
    npcs = [Contender(str(each.pk), each.name, "NPCs", partial(_npc, each)) for each in campaign.npcs.all()]
    return [*_in_play(campaign), *npcs, *_drafts(campaign), *_starts(campaign)]


def _world(cast: Iterable[Contender], rulebook: Rulebook) -> engine.Setup:
    entrants = tuple(replace(each.entrant(rulebook), key=each.key, side=each.key) for each in cast)
    return engine.Setup(SEED, engine.Rules.of(rulebook), entrants)


def _duels(
    question: Question, cast: Sequence[Contender], worlds: Sequence[engine.Setup], strength: str = Bot().strength
) -> LabPlan:
    notes = (*question.notes, DUELS, f"{STRENGTHS[strength].name} bots played everyone. {NO_DESTINY}")
    entries = tuple(LabEntrant(key=each.key, name=each.name, side=each.key) for each in cast)
    return LabPlan(
        question=question.model_copy(update={"cast": entries, "notes": notes}),
        worlds=tuple(map(engine.setup_to_json, worlds)),
        bots={each.key: Bot(strength) for each in cast},
    )


def _both_ways(pairs: Sequence[tuple[str, str]]) -> tuple[tuple[LabTrial, ...], int]:
    """The trials before and after a change, and an even number of fights for each."""
    return tuple(LabTrial(world=world, pair=pair) for pair in pairs for world in (0, 1)), DUELS_EACH_WAY // len(
        pairs
    ) // 2 * 2


def grid(campaign: Campaign, cast: Sequence[Contender], *, strength: str, fights: int) -> LabPlan:
    if not 2 <= len(cast) <= MOST_IN_A_GRID:
        raise Refused(f"Pick from 2 to {MOST_IN_A_GRID} fighters.", field="cast")
    trials = tuple(LabTrial(pair=pair) for pair in combinations((each.key for each in cast), 2))
    question = Question(kind="grid", cast=(), trials=trials, fights=fights)
    return _duels(question, cast, [_world(cast, campaign.gm_rulebook)], strength)


def house_rule(campaign: Campaign, after: Rulebook, *, touched: Iterable[Fighter] = ()) -> LabPlan:
    """Among the campaign's fighters, the `touched` first, with quick starts to make up the numbers."""
    first = {str(fighter.pk) for fighter in touched}
    cast = sorted(_in_play(campaign), key=lambda each: each.key not in first)[: FIELD[-1]]
    cast += _starts(campaign)[: max(0, FIELD[0] - len(cast))]
    trials, fights = _both_ways(list(combinations((each.key for each in cast), 2)))
    notes = ("Everyone kept the build that they have today.",)
    question = Question(kind="rule", cast=(), trials=trials, fights=fights, notes=notes)
    return _duels(question, cast, [_world(cast, rulebook) for rulebook in (campaign.gm_rulebook, after)])


def advance(fighter: Fighter, after: Build) -> LabPlan:
    """Against the quick starts, who are no secret, so that a player may ask."""
    campaign = fighter.campaign
    now, then = (Contender(str(fighter.pk), fighter.name, "", partial(_built, each)) for each in (fighter.build, after))
    field = _starts(campaign)
    trials, fights = _both_ways([(now.key, each.key) for each in field])
    before = _world([now, *field], fighter.rulebook)
    grown = replace(before, entrants=(*_world([then], fighter.rulebook).entrants, *before.entrants[1:]))
    notes = (f"The opponents were the quick starts at level {campaign.power_level}.",)
    return _duels(
        Question(kind="advance", cast=(), trials=trials, fights=fights, notes=notes), [now, *field], [before, grown]
    )


def encounter(plan: Encounter, *, strength: str, fights: int, as_they_are: bool, tactic: str = "") -> LabPlan:
    """If the GM has put no player's fighter in it yet, the whole party steps in as one more side.

    `tactic` is "module:id", and is the party's.
    """
    campaign, layout = plan.campaign, plan.layout
    rules, seats = engine.Rules.of(campaign.rulebook), _with_the_party(plan)
    if len({seat.side for seat in seats}) < 2:
        raise Refused("That fight needs a second side before it can be tried.", field="encounter")
    lineup = layout.lineup(seats)
    entrants = tuple(
        replace(_seated(seat, seats, rules, as_they_are), at=lineup.get(seat.key), hidden=False) for seat in seats
    )
    if tactic:
        entrants = tuple(_following(each, tactic) if each.is_player else each for each in entrants)
    setup = engine.Setup(SEED, rules, entrants, layout.floor, layout.props(campaign.rulebook), plan.audience)
    with reraising_refusals():
        engine.start(setup)
    notes = (
        "Everyone began as hurt as they were." if as_they_are else "Everyone began fresh.",
        *(["Hidden fighters were in the open from the start."] if any(seat.hidden for seat in seats) else []),
        f"{STRENGTHS[strength].name} bots played everyone who has no bot of their own in the fight. {NO_DESTINY}",
    )
    cast = tuple(
        LabEntrant(
            key=seat.key, name=seat.name, side=str(seat.side), in_party=_in_party(seat), copy_of=str(seat.npc or "")
        )
        for seat in seats
    )
    return LabPlan(
        question=Question(kind="encounter", cast=cast, trials=(LabTrial(),), fights=fights, notes=notes, fight=plan.pk),
        worlds=(engine.setup_to_json(setup),),
        bots={seat.key: seat.bot or Bot(strength) for seat in seats},
    )


def _following(entrant: engine.Entrant, tactic: str) -> engine.Entrant:
    module, _, id = tactic.partition(":")
    return replace(entrant, modules={**entrant.modules, module: {**entrant.modules.get(module, {}), "tactic": id}})


def _in_party(seat: Seat) -> bool:
    return seat.fighter is not None and not seat.fighter.is_npc


def _with_the_party(plan: Encounter) -> list[Seat]:
    seats = list(plan.seats.select_related("fighter__campaign", "npc"))
    if not any(map(_in_party, seats)):
        side = min({*range(1, len(seats) + 2)} - {seat.side for seat in seats})
        for fighter in plan.campaign.fighters.in_play().filter(owner__isnull=False):
            seats.append(seat_for(plan, FighterPick(fighter, side), beside=seats))
        size = sum(seat.side == side for seat in seats)
        seats = [seat for seat in seats if seat.least_party <= size]
    return seats


def _seated(seat: Seat, seats: list[Seat], rules: engine.Rules, as_they_are: bool) -> engine.Entrant:
    if seat.npc:
        return npc_entrant(seat.npc, seat, rules, beside=seats)
    fighter = seat.fighter
    if fighter is None or fighter.retired:
        raise Refused(f"{seat.name} is no longer in play. Take them out of the fight.", field="encounter")
    entrant = engine.Entrant(seat.key, fighter.sheet, str(seat.side), seat.name, npc=fighter.is_npc)
    for plugin in encounter_plugins(rules.modules):
        entrant = plugin.entrant(entrant, fighter)
    return replace(entrant, health=fighter.health, ki=fighter.ki) if as_they_are else entrant
