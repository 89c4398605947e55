"""Initiative, and what a fighter does with a turn besides maneuvers."""

from typing import get_args

from campaigns.rulebook import MoveEffect, Sum
from campaigns.rulebook.schema import Posture
from combat.engine import costs, floor, kinds, rounds
from combat.engine.actions import Action
from combat.engine.bout import Bout
from combat.engine.choice import Choice, Cost, DieSlot, Target, Verb
from combat.engine.conditions import drop_out, land
from combat.engine.dice import D6, D10, Roll
from combat.engine.state import Contest, ContestCheck, Fighter, State

STEADY_TURNS = 2  # the turn on which they stand, and the next


def _when(condition: object) -> tuple[None, ...]:
    return (None,) if condition else ()


def _calm(state: State) -> bool:
    return not (state.exchange or state.contest)


def _offer_initiative(state: State, me: Fighter, action: Action) -> Choice:
    die = DieSlot(sides=D10 if state.rules.static_initiative else D6)
    return Choice(action, "Roll initiative", "roll", av=rounds.initiative_bonus(state, me), dice=(die,))


def _initiative(bout: Bout, action: Action, choice: Choice) -> None:
    key = action.by
    assert choice.av
    roll = Roll(choice.av, (bout.die(key, "initiative", choice.dice[0].sides),))
    bout.set(key, initiative=roll.total, rerolls=False)
    due = tuple(other for other in bout.state.due if other != key)
    bout.update(due=due, rolling=bout.state.rolling or not bout[key].hidden)
    bout.emit(kinds.INITIATIVE.of({"who": key, "roll": roll.told()}))
    if not due:
        rounds.begin_round(bout)


def _may_reroll(state: State, me: Fighter) -> tuple[None, ...]:
    too_late = state.phase == "initiative" and (state.rolling or me.key in state.due)
    return _when(state.rules.static_initiative and me.initiative is not None and not me.rerolls and not too_late)


def _offer_reroll(state: State, me: Fighter, action: Action) -> Choice:
    detail = "When the next round starts. The new roll stands."
    return Choice(action, "Roll initiative again", "other", detail=detail, minor=True)


def _reroll(bout: Bout, action: Action, choice: Choice) -> None:
    bout.set(action.by, rerolls=True)
    if bout.state.phase == "initiative":
        bout.update(due=(*bout.state.due, action.by))
    bout.emit(kinds.REROLLS.of({"who": action.by}))


def _offer_end(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Land and end turn" if me.jump else "End turn", "turn", minor=True)


def _end(bout: Bout, action: Action, choice: Choice) -> None:
    rounds.end_turn(bout, action.by)


def _offer_land(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Land", "move", detail="Your turn goes on.", minor=me.ap + me.bonus_ap <= 0)


def _land(bout: Bout, action: Action, choice: Choice) -> None:
    land(bout, action.by)
    bout.emit(kinds.LANDS.of({"who": action.by}))


def _offer_wait(state: State, me: Fighter, action: Action) -> Choice:
    later = tuple(Target(key, state.fighters[key].name) for key in state.to_act if not state.fighters[key].hidden)
    choice = Choice(action, "Wait", "turn", detail="Take your turn after someone else.", targets=later, minor=True)
    choice.target = next((t.key for t in later if t.key == action.on), later[-1].key if later else None)
    choice.unless("you have already waited this round" if me.waited else None)
    return choice.unless("you have already acted" if me.acted else None).unless(None if later else "you are last")


def _wait(bout: Bout, action: Action, choice: Choice) -> None:
    key, after = action.by, choice.target
    assert after

    def moved(keys: tuple[str, ...]) -> tuple[str, ...]:
        others = [other for other in keys if other != key]
        place = others.index(after) + 1
        return (*others[:place], key, *others[place:])

    bout.set(key, waited=True)
    bout.update(turn=None, to_act=moved(bout.state.to_act), order=moved(bout.state.order))
    bout.emit(kinds.WAITS.of({"who": key, "on": after}))


def _offer_stand(state: State, me: Fighter, action: Action) -> Choice:
    choice = Choice(action, "Stand up", "move").unless(me.barred("act"))
    return costs.charge(choice, state, me, Cost(state.rules["stand-ap"]))


def _stand(bout: Bout, action: Action, choice: Choice) -> None:
    costs.pay(bout, action.by, choice)
    bout.set(action.by, prone=False, steady=STEADY_TURNS)
    bout.emit(kinds.STANDS.of({"who": action.by, "cost": str(choice.cost)}))


def _escapes(state: State, me: Fighter) -> list[str]:
    kit = state.kit(me.key)
    if not state.holder_of(me.key):
        return []
    needed = (MoveEffect.AGAINST_GRAPPLES, MoveEffect.SLIPS_HOLD)
    return [key for key in kit.defenses if all(map(kit.moves[key].effect, needed))]


def _offer_escape(state: State, me: Fighter, action: Action) -> Choice:
    move = state.kit(me.key).moves[action.use or ""]
    choice = costs.move_choice(state, me, action, move, "move").unless(me.barred("act"))
    choice.av, choice.detail = move.av or Sum(0), "Opposed by the hold."
    costs.charge(choice, state, me, costs.price(state, me, move, more_ap=state.rules["escape-ap"]))
    return costs.add_roll(choice, state, me)


def _escape(bout: Bout, action: Action, choice: Choice) -> None:
    key, holder = action.by, bout.state.holder_of(action.by)
    assert holder
    assert holder.hold
    assert choice.av
    costs.pay(bout, key, choice)
    roll = bout.roll(key, "escape", choice.av, action.dig)
    bout.emit(
        kinds.STRUGGLES.of(
            {"who": key, "on": holder.key, "move": choice.label, "cost": str(choice.cost), "roll": roll.told()}
        ),
    )
    bout.update(contest=Contest("escape", ContestCheck(key, choice.av, roll), ContestCheck(holder.key, holder.hold.av)))


def _postures(state: State, me: Fighter) -> tuple[str, ...]:
    return get_args(Posture) if state.kit(me.key).intercepts and _calm(state) else ()


def _offer_call(state: State, me: Fighter, action: Action) -> Choice:
    notes = ("your call now",) if me.call == action.use else ()
    return Choice(action, f"Call {action.use}", "other", detail="In secret, for an intercept.", notes=notes, minor=True)


def _call(bout: Bout, action: Action, choice: Choice) -> None:
    bout.set(action.by, call=action.use)
    bout.emit(kinds.CALLS.of({"who": action.by, "posture": action.use}), private=True)


def _offer_surrender(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Surrender", "leave", minor=True)


def _offer_flee(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Flee", "leave", minor=True).unless(floor.why_cannot_move(state, me))


def _leave(bout: Bout, action: Action, choice: Choice) -> None:
    drop_out(bout, action.by, "fled" if action.do == "flee" else "surrendered")


INITIATIVE = Verb(_offer_initiative, _initiative)
REROLL = Verb(_offer_reroll, _reroll, _may_reroll)
END_TURN = Verb(_offer_end, _end)
LAND = Verb(_offer_land, _land, lambda state, me: _when(me.jump and state.rules.act_after_landing))
WAIT = Verb(_offer_wait, _wait)
STAND = Verb(_offer_stand, _stand, lambda state, me: _when(me.prone))
ESCAPE = Verb(_offer_escape, _escape, _escapes)
CALL = Verb(_offer_call, _call, _postures)
SURRENDER = Verb(_offer_surrender, _leave, lambda state, me: _when(_calm(state)))
FLEE = Verb(_offer_flee, _leave)
