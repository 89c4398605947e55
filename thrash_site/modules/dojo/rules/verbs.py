"""The Dojo's own kinds of action."""

from combat.engine import Action, Choice, Cost, Fighter, State, costs, outcomes, rounds
from combat.engine.bout import Bout
from combat.engine.choice import Verb
from combat.engine.conditions import let_go, reveal

from . import ailments, feats, wording
from .records import DOJO


def _hindered(state: State, me: Fighter) -> str | None:
    return me.barred("act") or (
        "you are in the air" if me.jump else "you are held" if state.holder_of(me.key) else None
    )


def _feats(state: State, me: Fighter) -> list[str]:
    uses = feats.uses_of(state, me).values()
    return [use.key for use in uses if not state.exchange or feats.KINDS[use.feat.kind].while_attacked]


def _offer_feat(state: State, me: Fighter, action: Action) -> Choice:
    use = feats.uses_of(state, me)[action.use or ""]
    detail = wording.sentence(wording.feat_effect(use.feat, state.rules.__getitem__, use.rank))
    choice = Choice(action, use.name, "other", _hindered(state, me), detail, minor=bool(state.exchange))
    for used in DOJO.effects(state, me, "used"):
        if used.what == use.id:
            choice.unless(f"not until round {used.until + 1}" if used.until else "once a fight, and it is done")
    if use.feat.ap is None:
        choice.notes = ("takes the turn",)
        choice.unless("it needs the whole turn" if me.acted else None)
    ap = state.rules.ap_gain if use.feat.ap is None else use.feat.ap
    costs.charge(choice, state, me, Cost(ap))
    feats.KINDS[use.feat.kind].offer(state, me, use, choice)
    return choice


def _feat(bout: Bout, action: Action, choice: Choice) -> None:
    key = action.by
    use = feats.uses_of(bout.state, bout[key])[action.use or ""]
    let_go(bout, key)
    costs.pay(bout, key, choice)
    if choice.target not in (None, key):
        reveal(bout, key)
    at = f" on {bout[choice.target].name}" if choice.target and choice.target != key else ""
    DOJO.say(bout, "feat", key, f"{bout[key].name} uses {choice.label}{at}.", cost=str(choice.cost))
    feats.KINDS[use.feat.kind].do(bout, bout[key], use, choice)
    if use.feat.ap is None:
        rounds.end_turn(bout, key)


def _bleeders(state: State, me: Fighter) -> list[Fighter]:
    return [it for it in feats.allies_of(state, me) if not it.out and DOJO.own(it).bleeding]


def _offer_tend(state: State, me: Fighter, action: Action) -> Choice:
    choice = Choice(action, "Tend a wound", "other", _hindered(state, me), "Stops the bleeding.")
    costs.charge(choice, state, me, Cost(state.rules["dojo-tend-ap"]))
    feats.aim_at_allies(choice, me, _bleeders(state, me))
    if choice.target:
        choice.worth = 4 * DOJO.own(state.fighters[choice.target]).bleeding - feats.AP_WORTH * choice.cost.ap
    return choice


def _tend(bout: Bout, action: Action, choice: Choice) -> None:
    patient = choice.target or action.by
    let_go(bout, action.by)
    costs.pay(bout, action.by, choice)
    DOJO.keep(bout, patient, bleeding=0)
    whose = "the" if patient == action.by else f"{bout[patient].name}'s"
    text = f"{bout[action.by].name} stops {whose} bleeding."
    DOJO.say(bout, "tends", action.by, text, on=patient, cost=str(choice.cost))


def _offer_let_go(state: State, me: Fighter, action: Action) -> Choice:
    detail = f"Take {ailments.owed(state, me)} now, and soak no more in this fight."
    return Choice(action, "Let go of Iron Will", "other", detail=detail, minor=True)


def _let_go(bout: Bout, action: Action, choice: Choice) -> None:
    ailments.pay_for_iron_will(bout, action.by)


def _offer_avoid(state: State, me: Fighter, action: Action) -> Choice:
    assert state.exchange
    choice = Choice(action, "Avoid it", "defense", me.barred("defend"), "Once, with no roll.", minor=True)
    choice.worth = state.damage_of(state.exchange.attack).total
    return choice


def _avoid(bout: Bout, action: Action, choice: Choice) -> None:
    attack = bout.exchange.attack
    DOJO.drop(bout, action.by, lambda effect: effect.kind == "shield")
    text = f"{bout.state.hit_of(attack).name} cannot touch {bout[action.by].name}."
    DOJO.say(bout, "avoids", action.by, text, tone="defense", shout="Untouchable")
    outcomes.continue_exchange(bout, outcomes.next_hit(bout.state, attack, None))


FEAT = Verb(_offer_feat, _feat, _feats)
TEND = Verb(_offer_tend, _tend, lambda state, me: (None,) if _bleeders(state, me) else ())
LET_GO = Verb(_offer_let_go, _let_go, lambda state, me: (None,) if DOJO.own(me).soaked else ())
AVOID = Verb(_offer_avoid, _avoid, lambda state, me: (None,) if DOJO.has(state, me, "shield") else ())
