"""Every kind of action that a fighter can take, by the question that it answers."""

from collections.abc import Mapping

from ..choice import Verb
from ..prompts import Question
from . import attacks, counters, defenses, destiny, maneuvers, reactions, turns, weapons

_ANY_TIME = {"use": maneuvers.USE, "call": turns.CALL, "reroll": turns.REROLL, "surrender": turns.SURRENDER}

ANSWERS: Mapping[Question | None, Mapping[str, Verb]] = {
    None: {"take-back": attacks.TAKE_BACK},
    "initiative": {"initiative": turns.INITIATIVE},
    "turn": {
        "stand": turns.STAND,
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

VERBS = {question: {**verbs, **_ANY_TIME} for question, verbs in ANSWERS.items()}
