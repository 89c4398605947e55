"""How bots use Fire: they spend it as it comes, or save it for a team finisher."""

from collections.abc import Iterator

from combat.engine import Action, Choice, Fighter, State, targets
from combat.engine.frozen import replace
from combat.engine.verbs.attacks import attack_keys
from thrash_site.modules.advice import legal_choice

from . import conviction, fire, fire_planning, improvising, team
from .opposition import is_extra
from .records import RECORDS, stands_with

TACTICS = {"finisher": "Save Fire for a team finisher", "chip": "Chip away, spending Fire as it comes"}
SURE_ENOUGH = 0.9  # the share of the foe that a finisher should take, to be worth calling in the first round
IMPATIENCE = 0.1  # taken off that for each later round
LEAST_SURE = 0.3
HOPED_AV, HOPED_FIRE = 1, 2  # from each helper
_ON_A_TURN = ("attack", "end-turn", "wait")


def answer(state: State, me: Fighter, question: str | None) -> Action | None:
    if question == team.HELP:
        checks = filter(None, (legal_choice(state, Action(me.key, team.HELP, way)) for way in team.ways()))
        best = max(checks, key=lambda choice: choice.av.total if choice.av else 0, default=None)
        return best.action if best else Action(me.key, "pass")
    if question in (team.LEND, improvising.OPTION):
        wanted = Action(me.key, team.LEND if question == team.LEND else "regain")
        return wanted if legal_choice(state, wanted) else Action(me.key, "pass")
    return None


def advise(state: State, me: Fighter, action: Action) -> Action:
    if action.do not in _ON_A_TURN:
        return action
    own = RECORDS.own(me)
    if own.allowed and conviction.grit_back(own) and legal_choice(state, plea := Action(me.key, "conviction")):
        return plea
    foe_to_finish = _saving_for(state, me)
    if foe_to_finish is None:
        choice = legal_choice(state, action) if action.do == "attack" and fire.at_hand(state, me) else None
        return _with_fire(state, me, choice) if choice else action
    if RECORDS.team_led_by(state, me):
        _, finisher = _best_attack(state, me, foe_to_finish, 0, fire.at_hand(state, me))
        return _with_fire(state, me, finisher) if finisher else action
    if _time_to_call(state, me, foe_to_finish):
        return Action(me.key, "team-attack", prompt=action.prompt)
    choice = legal_choice(state, action) if action.do == "attack" else None
    could_not_help = choice and me.ap - choice.cost.ap < state.rules["help-ap"] and _a_lead_is_to_come(state, me)
    return Action(me.key, "end-turn", prompt=action.prompt) if could_not_help else action


def _saving_for(state: State, me: Fighter) -> Fighter | None:
    """The foe to finish. Left to itself, a bot saves only for a boss."""
    tactic = RECORDS.own(me).tactic
    if tactic == "chip" or not state.entrant(me.key).is_player:
        return None
    if not any(stands_with(state, key, me) for key in state.fighters if key != me.key):
        return None
    foes = ((RECORDS.own(foe), foe) for foe in targets.foes(state, me))
    worthy = [(own.grit, foe) for own, foe in foes if own.tier == "boss" or (tactic and not is_extra(own.tier))]
    return max(worthy, key=lambda it: it[0] + it[1].health)[1] if worthy else None


def _a_lead_is_to_come(state: State, me: Fighter) -> bool:
    """Whether an ally may yet call a team attack. Not in round 1, whose Fire is seldom enough."""
    return state.round > 1 and any(stands_with(state, key, me) for key in state.to_act)


def _time_to_call(state: State, me: Fighter, foe_to_finish: Fighter) -> bool:
    if not legal_choice(state, Action(me.key, "team-attack")):
        return False
    helpers = team.could_help(state, me)
    available = RECORDS.own(me).fire + sum(min(HOPED_FIRE, RECORDS.own(helper).fire) for helper in helpers)
    worth, _ = _best_attack(state, me, foe_to_finish, HOPED_AV * len(helpers), available)
    return worth >= max(LEAST_SURE, SURE_ENOUGH - IMPATIENCE * (state.round - 1))


def _attacks_on(state: State, me: Fighter, foe_to_finish: Fighter) -> Iterator[Choice]:
    moves = state.kit(me.key).moves
    keys = (key for key in attack_keys(state, me) if moves[key].ap.total <= me.ap + me.bonus_ap)
    return filter(None, (legal_choice(state, Action(me.key, "attack", key, foe_to_finish.key)) for key in keys))


def _best_attack(
    state: State, me: Fighter, foe_to_finish: Fighter, av: int, available: int
) -> tuple[float, Choice | None]:
    shots = {
        fire_planning.shot(state, me, choice, foe_to_finish): choice for choice in _attacks_on(state, me, foe_to_finish)
    }
    worths = (
        (fire_planning.best(state.rules, RECORDS.own(me), shot._replace(edge=shot.edge + av), available)[0], choice)
        for shot, choice in shots.items()
        if not any(other != shot and other.edge >= shot.edge and other.damage >= shot.damage for other in shots)
    )
    return max(worths, key=lambda it: it[0], default=(0, None))


def _with_fire(state: State, me: Fighter, choice: Choice) -> Action:
    """The action with the best Fire options that the fighter can afford."""
    foe = state.fighters.get(choice.target or "")
    if foe is None:
        return choice.action
    shot = fire_planning.shot(state, me, choice, foe)
    _, basket = fire_planning.best(state.rules, RECORDS.own(me), shot, fire.at_hand(state, me))
    spend = {fire.spend_id(buy): amount for buy, amount in basket.items() if amount}
    fired = replace(choice.action, spend={**choice.action.spend, **spend})
    return fired if legal_choice(state, fired) else choice.action
