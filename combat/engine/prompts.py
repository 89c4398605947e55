"""Who is being waited on, and for what."""

from collections.abc import Mapping
from dataclasses import dataclass

from . import contests
from .frozen import replace
from .plugins import active_plugins
from .state import State

Question = str  # one of those below, or one of a module's
OPTIONAL_QUESTIONS: frozenset[Question] = frozenset({"react", "recover", "dig", "breakfall"})  # these can be passed up

_WORDS: dict[Question, tuple[str, str]] = {
    "initiative": ("Roll initiative", "to roll initiative"),
    "turn": ("Your turn", "to take their turn"),
    "answer": ("Answer the attack", "to answer the attack"),
    "next-hit": ("Roll your next hit", "to roll the next hit"),
    "react": ("Turn it round?", "to react"),
    "roll": ("Roll the check", "to roll a check"),
    "recover": ("Recover from the knock-back?", "to recover"),
    "dig": ("Dig deep?", "to react"),
    "breakfall": ("Break your fall?", "to react"),
}


@dataclass(frozen=True, slots=True)
class Prompt:
    fighter: str
    kind: Question
    id: int  # counted for each fighter alone, so that a gap tells nothing about anyone else
    text: str  # to the fighter: "Answer the attack"
    waiting: str  # to everyone else: "Mika to answer the attack"


def asked(state: State) -> Mapping[str, Question]:
    """The question that each awaited fighter must answer, by key."""
    if state.setup.rules.modules and not state.over:
        for plugin in active_plugins(state):
            if own := plugin.asked(state):
                return own
        if state.rules.own_flow:
            return {}
    if state.phase == "initiative":
        return dict.fromkeys(state.due, "initiative")
    if contest := state.contest:
        if check := contests.unrolled(contest):
            return {check.by: "recover" if contest.kind == "recover" else "roll"}
        behind = contests.loser(contest)
        return {behind[0].by: "dig"} if behind else {}
    if exchange := state.exchange:
        if exchange.stage == "answer":
            return {exchange.attack.target: "answer"}
        if exchange.stage == "next-hit":
            return {exchange.attack.by: "next-hit"}
        return {exchange.asking: "react" if exchange.stage == "react" else "breakfall"} if exchange.asking else {}
    return {state.turn: "turn"} if state.turn else {}


def prompts(state: State) -> tuple[Prompt, ...]:
    """Every open question, hidden fighters' included; `view` has the ones that a viewer may know of."""
    words = _WORDS
    for plugin in active_plugins(state):
        words = {**words, **plugin.questions}
    return tuple(
        Prompt(key, kind, prompt_id(state, key), words[kind][0], f"{state.fighters[key].name} {words[kind][1]}")
        for key, kind in asked(state).items()
    )


def prompt_id(state: State, fighter: str) -> int:
    """The id for this fighter's next action. They have one even while nobody waits on them."""
    return state.prompt_ids.get(fighter, 0)


def with_new_prompt_ids(before: State, after: State, actor: str | None) -> State:
    """The state with new prompt ids for whoever acted, and for whoever is now asked something else."""
    old, new = asked(before), asked(after)
    ids = dict(after.prompt_ids)
    for key in after.fighters:
        if key == actor or old.get(key) != new.get(key) or (key in new and _subject(before) != _subject(after)):
            ids[key] = ids.get(key, 0) + 1
    return replace(after, prompt_ids=ids)


def _subject(state: State) -> object:
    """What tells two questions of one kind apart."""
    return state.round, state.contest and state.contest.kind, state.exchange and state.exchange.attack


def restore(earlier: State, current: State, *, afresh: bool = False) -> State:
    """For undo: the earlier state, with prompt ids that no page has seen.

    A fighter who was asked nothing new in between keeps theirs, or undoing a secret would show on their page. That
    holds only on one line of play: a state from another needs every id `afresh`.
    """
    keys = {**earlier.prompt_ids, **current.prompt_ids, **current.fighters}
    ids = {key: max(prompt_id(earlier, key), prompt_id(current, key)) + 1 for key in keys}
    if not afresh:
        was, now = asked(earlier), asked(current)
        same = (key for key in keys if was.get(key) == now.get(key))
        ids |= {key: prompt_id(current, key) for key in same if prompt_id(earlier, key) == prompt_id(current, key)}
    return replace(earlier, setup=current.setup, prompt_ids=ids)
