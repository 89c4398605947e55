"""The bots' entry point: `decide` picks the action with which a bot answers its prompt."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress

from combat.engine.actions import Action, Refused
from combat.engine.frozen import replace
from combat.engine.known import as_known, player_of
from combat.engine.offers import verbs_for
from combat.engine.plugins import advised
from combat.engine.prompts import Question, asked, prompt_id
from combat.engine.state import State
from combat.engine.steps import StepResult, step
from combat.engine.verbs import VERBS

from . import answers, baselines, turn
from .decision import Decision
from .profiles import DEFAULT_BOT, Bot


def decide(state: State, key: str, bot: Bot = DEFAULT_BOT, seed: str = "") -> Action:
    """A legal answer to what the fighter is asked. `seed` is the bot's own, and must not be the fight's."""
    decision, question = _asked(state, key, bot, seed)
    choice = next(filter(None, map(decision.legal, _candidates(decision, question))), None)
    if choice is None:
        raise Refused("That fighter has no legal choice.")
    better = advised(decision.state, key, choice.action) if state.rules.modules and decision.skill.plans else None
    return replace(better if better and decision.legal(better) else choice.action, prompt=prompt_id(state, key))


def act(state: State, key: str, bot: Bot, seed: str) -> StepResult:
    """The step that `decide` leads to. It is quicker, as the action is judged only once."""
    for action in () if state.setup.rules.modules else _candidates(*_asked(state, key, bot, seed)):
        with suppress(Refused):
            return step(state, action)
    return step(state, decide(state, key, bot, seed))


def _asked(state: State, key: str, bot: Bot, seed: str) -> tuple[Decision, Question]:
    question = asked(state).get(key)
    if question is None:
        raise Refused("That fighter is not being asked anything.")
    return Decision(as_known(state, player_of(key)), key, bot, seed), question


def _candidates(decision: Decision, question: Question) -> Iterator[Action]:
    """What the bot would like to do, best first. Not all of it need be legal."""
    rules = decision.state.rules
    familiar = question in VERBS and not rules.own_flow
    if rules.modules and decision.bot.strength != "random":
        if not familiar and (advice := advised(decision.state, decision.me.key, None)):
            yield advice
        yield from _recommended(decision, VERBS[question] if familiar else ())
    if familiar or decision.bot.strength == "random":
        yield from _POLICIES.get(decision.bot.strength, _by_plan)(decision, question)
    yield from _last_resort(decision, question)


def _recommended(decision: Decision, familiar: Container[str]) -> Iterator[Action]:
    """A module's own choices that it says are worth taking."""
    added = [do for do in verbs_for(decision.state, decision.me) if do not in familiar]
    worthwhile = (choice for choice in decision.offered(*added) if choice.worth > 0) if added else ()
    return (choice.action for choice in sorted(worthwhile, key=lambda choice: -choice.worth))


def _by_plan(decision: Decision, question: Question) -> Iterable[Action]:
    if question == "initiative":
        return _initiative(decision)
    policy = _BY_QUESTION.get(question)
    return policy(decision) if policy else ()


def _initiative(decision: Decision) -> Iterator[Action]:
    for foe in turn.nearest_foes(decision)[:1] if decision.kit.intercepts else ():
        yield from turn.call_intercept(decision, foe)
    yield Action(decision.me.key, "initiative")


def _last_resort(decision: Decision, question: Question) -> Iterator[Action]:
    """Fallbacks, for rolls that hold no decision, reactions not worth taking, and modules' questions."""
    if question in VERBS:
        yield from (Action(decision.me.key, do) for do in (question, "pass"))
    for choice in sorted(decision.offered(), key=lambda choice: (choice.group == "leave", -choice.worth, choice.minor)):
        yield choice.act(on=choice.target or next((each.key for each in choice.targets if not each.reason), None))


_BY_QUESTION = {
    "turn": turn.take_turn,
    "answer": answers.answer,
    "react": answers.react,
    "breakfall": answers.breakfall,
}
_POLICIES = {"random": baselines.at_random, "greedy": baselines.greedily}
