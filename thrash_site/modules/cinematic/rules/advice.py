"""How bots play with Fire: spending it as it comes, or saving it for a team finisher. Both shop equally well."""

from collections.abc import Iterator

from combat.engine import Action, Choice, Fighter, State, targets
from combat.engine.frozen import replace
from combat.engine.verbs.attacks import attack_keys
from thrash_site.modules.advice import tried

from . import conviction, fire, improvising, shopping, team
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
        checks = filter(None, (tried(state, Action(me.key, team.HELP, way)) for way in team.ways()))
        best = max(checks, key=lambda choice: choice.av.total if choice.av else 0, default=None)
        return best.action if best else Action(me.key, "pass")
    if question in (team.LEND, improvising.OPTION):
        wish = Action(me.key, team.LEND if question == team.LEND else "regain")
        return wish if tried(state, wish) else Action(me.key, "pass")
    return None


def advise(state: State, me: Fighter, action: Action) -> Action:
    if action.do not in _ON_A_TURN:
        return action
    own = RECORDS.own(me)
    if own.allowed and conviction.grit_back(own) and tried(state, plea := Action(me.key, "conviction")):
        return plea
    mark = _saving_for(state, me)
    if mark is None:
        choice = tried(state, action) if action.do == "attack" and fire.at_hand(state, me) else None
        return _fired(state, me, choice) if choice else action
    if RECORDS.team_led_by(state, me):
        _, finisher = _best_attack(state, me, mark, 0, fire.at_hand(state, me))
        return _fired(state, me, finisher) if finisher else action
    if _time_to_call(state, me, mark):
        return Action(me.key, "team-attack", prompt=action.prompt)
    choice = tried(state, action) if action.do == "attack" else None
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
    """From the second round on, as one round's Fire is seldom enough."""
    return state.round > 1 and any(stands_with(state, key, me) for key in state.to_act)


def _time_to_call(state: State, me: Fighter, mark: Fighter) -> bool:
    if not tried(state, Action(me.key, "team-attack")):
        return False
    helpers = team.could_help(state, me)
    purse = RECORDS.own(me).fire + sum(min(HOPED_FIRE, RECORDS.own(helper).fire) for helper in helpers)
    worth, _ = _best_attack(state, me, mark, HOPED_AV * len(helpers), purse)
    return worth >= max(LEAST_SURE, SURE_ENOUGH - IMPATIENCE * (state.round - 1))


def _attacks_on(state: State, me: Fighter, mark: Fighter) -> Iterator[Choice]:
    moves = state.kit(me.key).moves
    keys = (key for key in attack_keys(state, me) if moves[key].ap.total <= me.ap + me.bonus_ap)
    return filter(None, (tried(state, Action(me.key, "attack", key, mark.key)) for key in keys))


def _best_attack(state: State, me: Fighter, mark: Fighter, av: int, purse: int) -> tuple[float, Choice | None]:
    shots = {shopping.shot(state, me, choice, mark): choice for choice in _attacks_on(state, me, mark)}
    worths = (
        (shopping.best(state.rules, RECORDS.own(me), shot._replace(edge=shot.edge + av), purse)[0], choice)
        for shot, choice in shots.items()
        if not any(other != shot and other.edge >= shot.edge and other.damage >= shot.damage for other in shots)
    )
    return max(worths, key=lambda it: it[0], default=(0, None))


def _fired(state: State, me: Fighter, choice: Choice) -> Action:
    foe = state.fighters.get(choice.target or "")
    if foe is None:
        return choice.action
    shot = shopping.shot(state, me, choice, foe)
    _, basket = shopping.best(state.rules, RECORDS.own(me), shot, fire.at_hand(state, me))
    spend = {fire.spend_id(buy): amount for buy, amount in basket.items() if amount}
    fired = replace(choice.action, spend={**choice.action.spend, **spend})
    return fired if tried(state, fired) else choice.action
