"""Advancing the fight after an action, until somebody has to be asked something."""

from . import contests, costs, falls, floor, kinds, outcomes, rounds
from .actions import Action, Refused
from .bout import Bout
from .choice import Choice, Cost
from .dice import Die
from .frozen import replace
from .offers import judge, offers
from .plugins import active_plugins
from .prompts import Question
from .state import Contest, ContestCheck, State
from .verbs import verb_table


def advance_until_asked(bout: Bout) -> None:
    """Take every step that needs no decision: resolve hits and falls, pass the turn, end the fight."""
    while not bout.state.over and _advance(bout):
        pass


def _advance(bout: Bout) -> bool:
    """Take one step that needs no decision. False if there is none."""
    state = bout.state
    if state.rules.own_flow and rounds.decided(state):
        _declare_winner(bout)
        return True
    for plugin in active_plugins(state):
        if plugin.advance(bout):
            return True
        if plugin.asked(state) or state.rules.own_flow:
            return False
    if state.contest:
        return _advance_contest(bout, state.contest)
    if state.exchange:
        return _advance_exchange(bout)
    if rounds.decided(state):
        _declare_winner(bout)
    elif state.phase == "turns" and state.turn is None:
        rounds.next_turn(bout)
    else:
        return False
    return True


def _declare_winner(bout: Bout) -> None:
    rounds.end_fight(bout, next((fighter.side for fighter in bout.state.standing()), None))


def _can_respond(state: State, key: str, question: Question) -> bool:
    """Whether the fighter has a legal answer besides passing."""
    me, verbs = state.fighters[key], verb_table(state).answers[question]
    others = {do: verb for do, verb in verbs.items() if do != "pass" and verb.uses(state, me)}
    return bool(others) and not me.out and any(choice.legal for choice in offers(state, me, others))


def _advance_exchange(bout: Bout) -> bool:
    state, exchange = bout.state, bout.exchange
    attack = exchange.attack
    if exchange.stage == "falls":
        falls.advance(bout)
    elif exchange.stage == "breakfall":
        if exchange.asking and _can_respond(state, exchange.asking, "breakfall"):
            return False
        falls.go_down(bout, stays_up=False)
    elif bout[attack.by].out:
        outcomes.continue_exchange(bout, None)
    elif not state.present(attack.target):
        outcomes.continue_exchange(bout, outcomes.next_hit(state, attack, None) if attack.roll else None)
    elif exchange.stage == "next-hit":
        return _skip_impossible_hit(bout)
    elif exchange.stage == "answer" and attack.target in state.fighters:
        return False
    else:
        if exchange.answer:
            for key in (attack.by, attack.target):
                if key not in exchange.passed and _can_respond(state, key, "react"):
                    bout.update_exchange(asking=key)
                    return False
        outcomes.resolve(bout)
    return True


def _skip_impossible_hit(bout: Bout) -> bool:
    state, attack = bout.state, bout.exchange.attack
    me, hit = bout[attack.by], state.hit_of(attack)
    if floor.hampered_by_prone(state, me) or state.holder_of(me.key):
        outcomes.continue_exchange(bout, None)
    elif floor.approaches(state, me, hit, attack.target) == {} or (hit.weapon and hit.weapon not in me.hands):
        bout.emit(kinds.FALLS_SHORT.of({"who": me.key, "move": hit.name}))
        outcomes.continue_exchange(bout, outcomes.next_hit(state, attack, None))
    else:
        return False
    return True


def _advance_contest(bout: Bout, contest: Contest) -> bool:
    if any(check and bout[check.by].out for check in (contest.check, contest.rival)):
        bout.update(contest=None)
        return True
    if contests.unrolled(contest):
        return False
    behind = contests.loser(contest)
    if behind and not contest.passed and _can_respond(bout.state, behind[0].by, "dig"):
        return False
    bout.update(contest=None)
    contests.conclude(bout, contest)
    if contest.then:
        _after_finesse(bout, contest, contest.then)
    return True


def begin_finesse(bout: Bout, action: Action, choice: Choice) -> None:
    """Puts the Super Finesse check before an action. The action's own dice are rolled now, and kept unseen."""
    av = falls.ranks(bout.state, action.by, "presence", "focus")
    roll = bout.roll(action.by, "finesse", av, name="check")
    later = (slot for slot in choice.dice if slot.name != "check")
    dice = {slot.name: bout.die(action.by, "finesse-move", slot.sides, slot.name) for slot in later}
    bout.emit(
        kinds.CHECK.of(
            {"who": action.by, "contest": "finesse", "roll": roll.told(), "needs": choice.check, "move": choice.label}
        ),
    )
    if bout.state.exchange:
        bout.update_exchange(before=None)
    then = replace(action, dice={name: die.face for name, die in dice.items()}, prompt=None)
    check = ContestCheck(action.by, av, roll)
    bout.update(contest=Contest("finesse", check, needs=choice.check, then=then, then_die=dice.get("roll")))


def _after_finesse(bout: Bout, contest: Contest, action: Action) -> None:
    action = replace(action, dig=min(action.dig, bout[action.by].destiny))
    try:
        verb, choice = judge(bout.state, action)
    except Refused:  # the GM has changed something meanwhile
        return
    if not choice.legal:
        return
    if contest.margin < 0:
        lost = Cost(choice.cost.ap, bonus_ap=choice.cost.bonus_ap)
        costs.pay(bout, action.by, Choice(action, choice.label, choice.group, cost=lost))
        return
    typed = bool(contest.then_die and contest.then_die.typed)
    rolled, bout.dice = bout.dice, {name: Die(face, typed) for name, face in action.dice.items()}
    verb.perform(bout, action, choice)
    bout.dice = rolled
