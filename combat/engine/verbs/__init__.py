"""Every kind of action that a fighter can take, by the question that it answers."""

from collections.abc import Mapping
from functools import cache

from combat.engine.actions import Action
from combat.engine.bout import Bout
from combat.engine.choice import Choice, Verb
from combat.engine.frozen import replace
from combat.engine.plugins import ANY_TIME, active_plugins, plugins_of
from combat.engine.prompts import Question
from combat.engine.state import Fighter, State

from . import attacks, counters, defenses, destiny, maneuvers, reactions, turns, weapons

_ANY_TIME = {"use": maneuvers.USE, "call": turns.CALL, "reroll": turns.REROLL, "surrender": turns.SURRENDER}

ANSWERS: Mapping[Question | None, Mapping[str, Verb]] = {
    None: {"take-back": attacks.TAKE_BACK},
    "initiative": {"initiative": turns.INITIATIVE},
    "turn": {
        "stand": turns.STAND,
        "land": turns.LAND,
        "escape": turns.ESCAPE,
        "attack": attacks.ATTACK,
        "ready": weapons.READY,
        "sheathe": weapons.SHEATHE,
        "pick-up": weapons.PICK_UP,
        "second-wind": destiny.SECOND_WIND,
        "duel": destiny.DUEL,
        "end-turn": turns.END_TURN,
        "wait": turns.WAIT,
        "flee": turns.FLEE,
    },
    "answer": {"guard": defenses.GUARD, "defend": defenses.DEFEND, "take": defenses.TAKE, "counter": counters.COUNTER},
    "next-hit": {"next-hit": attacks.NEXT_HIT},
    "react": {
        "dig": reactions.DIG,
        "defend": defenses.DEFEND,
        "abort-to-guard": defenses.ABORT_TO_GUARD,
        "abort": defenses.ABORT,
        "pass": reactions.PASS,
    },
    "roll": {"roll": reactions.ROLL},
    "recover": {"recover": reactions.ROLL, "pass": reactions.PASS},
    "dig": {"dig": reactions.DIG, "pass": reactions.PASS},
    "breakfall": {"breakfall": reactions.BREAKFALL, "pass": reactions.PASS},
}


class VerbTable:
    """The verbs of one fight, by the question that they answer."""

    def __init__(self, answers: Mapping[Question | None, Mapping[str, Verb]], any_time: Mapping[str, Verb]) -> None:
        self.answers = answers
        self.verbs = {question: {**verbs, **any_time} for question, verbs in answers.items()}
        turn = self.verbs.get("turn", {})
        self.attacks = {do: verb for do, verb in turn.items() if do == "attack"}
        self.besides_attacks = {do: turn[do] for do in sorted(turn, key=lambda do: do != "use") if do != "attack"}


_PLAIN = VerbTable(ANSWERS, _ANY_TIME)
VERBS = _PLAIN.verbs


def verb_table(state: State) -> VerbTable:
    rules = state.setup.rules
    return _with_modules(rules.modules, rules.own_flow) if rules.modules else _PLAIN


@cache
def _with_modules(modules: tuple[str, ...], own_flow: bool) -> VerbTable:
    table: dict[Question | None, Mapping[str, Verb]] = (
        {None: {}, ANY_TIME: {"surrender": turns.SURRENDER}} if own_flow else {**ANSWERS, ANY_TIME: _ANY_TIME}
    )
    for plugin in plugins_of(modules):
        for question, verbs in plugin.verbs.items():
            table[question] = {**table.get(question, {}), **verbs}
    table = {question: {do: _with_hooks(verb) for do, verb in verbs.items()} for question, verbs in table.items()}
    any_time = table.pop(ANY_TIME)
    return VerbTable(table, any_time)


def _with_hooks(verb: Verb) -> Verb:
    """The verb with the modules' hooks around it. A fight without modules uses the bare verb."""

    def offer(state: State, me: Fighter, action: Action) -> Choice:
        choice = verb.offer(state, me, action)
        for plugin in active_plugins(state):
            plugin.adjust_choice(state, me, choice)
        return choice

    def perform(bout: Bout, action: Action, choice: Choice) -> None:
        bout.pool = choice.pool
        for plugin in active_plugins(bout.state):
            plugin.acts(bout, action, choice)
        verb.perform(bout, action, choice)
        for plugin in active_plugins(bout.state):
            plugin.acted(bout, action, choice)

    return replace(verb, offer=offer, perform=perform)
