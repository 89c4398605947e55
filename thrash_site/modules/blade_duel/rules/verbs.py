"""What a duellist may do: declare, roll for control, strike or hold back, parry, and roll for bleeding."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from campaigns.rulebook import Sum
from campaigns.rulebook.wording import signed
from combat.engine import Action, Choice, Cost, DieSlot, Fighter, Roll, State, costs, kinds
from combat.engine.bout import Bout
from combat.engine.choice import Verb

from . import flow, records
from .records import BLEED_DIE, CONTROL_DIE, DUEL, STRIKE_DIE, Duellist, DuelRoll, Grip, Pending, foe_of
from .techniques import Technique

_GRIPS = {  # the label, what it means, and the log's words
    "proper": ("Proper grip", "Ready for techniques.", "takes a proper grip"),
    "loose": ("Loose grip", "No techniques this round.", "has no proper grip"),
    "tend": ("Tend the wound", "Stop bleeding, with no proper grip.", "binds the wound, and has no proper grip"),
}


def _as_technique(choice: Choice, state: State, me: Fighter, technique: Technique) -> Choice:
    own = DUEL.own(me)
    ready = own.ready.get(choice.action.use or "", 0)
    choice.detail = f"{technique.effect[0].upper()}{technique.effect[1:]}."
    choice.unless("it needs a weapon" if technique.armed and not own.weapon.is_real else None)
    choice.unless("it needs a proper grip" if own.grip not in (None, "proper") else None)
    choice.unless(f"recharging until round {ready}" if state.round < ready else None)
    return costs.charge(choice, state, me, replace(choice.cost, ki=technique.ki))


def _pay(bout: Bout, action: Action, technique: Technique) -> None:
    me = bout[action.by]
    own = DUEL.own(me)
    bout.set(me.key, ki=me.ki - technique.ki)
    DUEL.keep(bout, me.key, ki_spent=own.ki_spent + technique.ki)
    if action.use and technique.recharge:
        DUEL.keep(bout, me.key, ready={**own.ready, action.use: bout.state.round + technique.recharge + 1})


def _roll(bout: Bout, action: Action, sides: int, bonus: int = 0) -> tuple[DuelRoll, str]:
    """Roll a die. Gives the roll, and the log's words for it."""
    die = bout.die(action.by, action.do, sides)
    throw, verb = DuelRoll(die.face, bonus), "types" if die.typed else "rolls"
    return throw, f"{verb} {die.face}" + (f" {signed(bonus)} = {throw.total}" if bonus else "")


def declared(own: Duellist, use: str | None) -> Duellist:
    """The duellist after this declaration. An opening technique comes with a proper grip."""
    return replace(own, grip=cast(Grip, use)) if use in _GRIPS else replace(own, grip="proper", opening=use)


def _declarations(state: State, me: Fighter) -> Iterator[str]:
    own = DUEL.own(me)
    yield from records.known(state, me, "opening")
    yield from ("proper", "loose") if own.trained else ("loose",)
    yield from ("tend",) * own.bleeding


def _offer_declare(state: State, me: Fighter, action: Action) -> Choice:
    if opening := records.opening_of(state, declared(DUEL.own(me), action.use)):
        choice = Choice(action, opening.name, "super", damage=records.harm(me, opening))
        return _as_technique(choice.unless(me.barred("act")), state, me, opening)
    label, detail, _ = _GRIPS[action.use or ""]
    return Choice(action, label, "other", detail=detail)


def _declare(bout: Bout, action: Action, choice: Choice) -> None:
    me = bout[action.by]
    own = declared(DUEL.own(me), action.use)
    DUEL.keep(bout, me.key, grip=own.grip, opening=own.opening, bleeding=own.bleeding and own.grip != "tend")
    if opening := records.opening_of(bout.state, own):
        _pay(bout, action, opening)
        text = f"{me.name} takes a proper grip, and declares {opening.name}."
        DUEL.say(bout, "declares", me.key, text, tone="super", cost=str(choice.cost), shout=opening.name)
    else:
        DUEL.say(bout, "declares", me.key, f"{me.name} {_GRIPS[action.use or ''][2]}.")


def _offer_control(state: State, me: Fighter, action: Action) -> Choice:
    bonus = records.control_bonus(state, DUEL.own(me), DUEL.own(foe_of(state, me)))
    detail = f"d{CONTROL_DIE} {signed(bonus.total)}" if bonus.total else f"d{CONTROL_DIE}"
    return Choice(action, "Roll for control", "roll", detail=detail, dice=(DieSlot(sides=CONTROL_DIE),))


def _control(bout: Bout, action: Action, choice: Choice) -> None:
    me = bout[action.by]
    bonus: Sum = records.control_bonus(bout.state, DUEL.own(me), DUEL.own(foe_of(bout.state, me)))
    roll = Roll(bonus, (bout.die(me.key, action.do, CONTROL_DIE),))
    DUEL.keep(bout, me.key, control=roll.result)
    DUEL.say(bout, "rolls", me.key, f"{me.name} rolls for control: {roll.total}.", roll=roll.told())


def _offer_strike(state: State, me: Fighter, action: Action) -> Choice:
    strike, rolled = records.strike_of(state, action.use), records.can_parry(foe_of(state, me))
    choice = Choice(action, strike.name, "super" if action.use else "attack", me.barred("act"))
    choice.cost, choice.damage = Cost().plus(1, "strike"), records.harm(me, strike)
    choice.dice = (DieSlot(sides=STRIKE_DIE),) if rolled else ()
    choice.detail = "Your d6 against their guard’s." if rolled else "No guard: it lands."
    return _as_technique(choice, state, me, strike) if action.use else choice


def _strike(bout: Bout, action: Action, choice: Choice) -> None:
    me, strike = bout[action.by], records.strike_of(bout.state, action.use)
    _pay(bout, action, strike)
    DUEL.keep(bout, me.key, strikes=DUEL.own(me).strikes - 1)
    does = f"{me.name} uses {strike.name}" if action.use else f"{me.name} strikes"
    told = {"cost": str(choice.cost), "shout": strike.name} if action.use else {}
    if choice.dice:
        throw, rolls = _roll(bout, action, STRIKE_DIE, records.strike_bonus(me))
        flow.announce(bout, me.key, strike, f"{does}, and {rolls}.", **told)
        DUEL.share(bout, pending=Pending(action.use, throw))
        flow.show(bout, title=strike.name, sides=STRIKE_DIE, throws={me.key: throw})
    else:
        flow.announce(bout, me.key, strike, f"{does}, and meets no guard.", **told)
        flow.show(bout, title=strike.name, verdict=flow.apply_technique(bout, me.key, strike), by=me.key, cuts=True)


def _offer_hold(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Hold back", "turn", detail="End the round with strikes unspent.")


def _hold(bout: Bout, action: Action, choice: Choice) -> None:
    DUEL.keep(bout, action.by, strikes=0)
    DUEL.say(bout, "holds-back", action.by, f"{bout[action.by].name} steps back, and lets the round end.")


def _offer_parry(state: State, me: Fighter, action: Action) -> Choice:
    parry = records.parry_of(state, action.use)
    choice = Choice(action, parry.name, "defense", cost=Cost().plus(1, "guard"), damage=records.harm(me, parry))
    choice.dice, choice.detail = (DieSlot(sides=STRIKE_DIE),), "A tie holds."
    return _as_technique(choice, state, me, parry) if action.use else choice


def _parry(bout: Bout, action: Action, choice: Choice) -> None:
    state, me = bout.state, bout[action.by]
    pending, foe = DUEL.shared(state).pending, foe_of(state, me)
    assert pending
    strike, parry = records.strike_of(state, pending.use), records.parry_of(state, action.use)
    _pay(bout, action, parry)
    DUEL.keep(bout, me.key, guard=max(0, DUEL.own(me).guard - 1), drew=True)
    DUEL.share(bout, pending=None)
    throw, rolls = _roll(bout, action, STRIKE_DIE, records.parry_bonus(state, me, strike, parry))
    lands = pending.throw.total > throw.total
    does = f"{me.name} {f'answers with {parry.name}' if action.use else 'parries'}, and {rolls}"
    told: kinds.Remark = {} if lands else {"cue": "save", "shout": "Parried"}
    told["cost"] = str(choice.cost)
    DUEL.say(bout, "parries", me.key, f"{does}: {'too late' if lands else 'it holds'}.", tone="defense", **told)
    by, winning = (foe.key, strike) if lands else (me.key, parry)
    done = flow.apply_technique(bout, by, winning)
    verdict = done if lands else ", ".join(filter(None, ("Parried", done)))
    throws = {foe.key: pending.throw, me.key: throw}
    flow.show(bout, title=strike.name, verdict=verdict, by=by, cuts=bool(done), sides=STRIKE_DIE, throws=throws)


def _offer_bleed(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Roll for bleeding", "roll", detail="Odd bleeds.", dice=(DieSlot(sides=BLEED_DIE),))


def _bleed(bout: Bout, action: Action, choice: Choice) -> None:
    throw, rolls = _roll(bout, action, BLEED_DIE)
    bleeds, me = throw.die % 2 == 1, bout[action.by]
    DUEL.keep(bout, me.key, bleeding=bleeds or DUEL.own(me).bleeding)
    DUEL.share(bout, wounded=None)
    DUEL.say(bout, "wound", me.key, f"{me.name} {rolls} for the wound: {'it bleeds' if bleeds else 'it is clean'}.")


VERBS = {
    "declare": {"declare": Verb(_offer_declare, _declare, _declarations)},
    "control": {"control": Verb(_offer_control, _control)},
    "strike": {
        "strike": Verb(_offer_strike, _strike, lambda state, me: (None, *records.known(state, me, "strike"))),
        "end-turn": Verb(_offer_hold, _hold),
    },
    "parry": {"parry": Verb(_offer_parry, _parry, lambda state, me: (None, *records.known(state, me, "parry")))},
    "bleed": {"bleed": Verb(_offer_bleed, _bleed)},
}
QUESTIONS = {
    "declare": ("Declare", "to declare"),
    "control": ("Roll for control", "to roll for control"),
    "strike": ("You have control", "to strike"),
    "parry": ("Parry", "to parry"),
    "bleed": ("Roll for bleeding", "to roll for bleeding"),
}
