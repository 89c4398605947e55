"""From a question to an action."""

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
    mind, question = _asked(state, key, bot, seed)
    choice = next(filter(None, map(mind.legal, _wishes(mind, question))), None)
    if choice is None:
        raise Refused("That fighter has no legal choice.")
    better = advised(mind.state, key, choice.action) if state.rules.modules and mind.skill.plans else None
    return replace(better if better and mind.legal(better) else choice.action, prompt=prompt_id(state, key))


def act(state: State, key: str, bot: Bot, seed: str) -> StepResult:
    """The step that `decide` leads to. It is quicker, as the action is judged only once."""
    for action in () if state.setup.rules.modules else _wishes(*_asked(state, key, bot, seed)):
        with suppress(Refused):
            return step(state, action)
    return step(state, decide(state, key, bot, seed))


def _asked(state: State, key: str, bot: Bot, seed: str) -> tuple[Decision, Question]:
    question = asked(state).get(key)
    if question is None:
        raise Refused("That fighter is not being asked anything.")
    return Decision(as_known(state, player_of(key)), key, bot, seed), question


def _wishes(mind: Decision, question: Question) -> Iterator[Action]:
    """What the bot would like to do, best first. Not all of it need be legal."""
    rules = mind.state.rules
    familiar = question in VERBS and not rules.own_flow
    if rules.modules and mind.bot.strength != "random":
        if not familiar and (advice := advised(mind.state, mind.me.key, None)):
            yield advice
        yield from _recommended(mind, VERBS[question] if familiar else ())
    if familiar or mind.bot.strength == "random":
        yield from _POLICIES.get(mind.bot.strength, _with_sense)(mind, question)
    yield from _last_resort(mind, question)


def _recommended(mind: Decision, familiar: Container[str]) -> Iterator[Action]:
    """A module's own choices that it says are worth taking."""
    strange = [do for do in verbs_for(mind.state, mind.me) if do not in familiar]
    worthwhile = (choice for choice in mind.offered(*strange) if choice.worth > 0) if strange else ()
    return (choice.action for choice in sorted(worthwhile, key=lambda choice: -choice.worth))


def _with_sense(mind: Decision, question: Question) -> Iterable[Action]:
    if question == "initiative":
        return _initiative(mind)
    policy = _BY_QUESTION.get(question)
    return policy(mind) if policy else ()


def _initiative(mind: Decision) -> Iterator[Action]:
    for foe in turn.foes_in_mind(mind)[:1] if mind.kit.intercepts else ():
        yield from turn.call(mind, foe)
    yield Action(mind.me.key, "initiative")


def _last_resort(mind: Decision, question: Question) -> Iterator[Action]:
    """For rolls that hold no decision, chances not worth taking, and questions that the bot has never heard of."""
    if question in VERBS:
        yield from (Action(mind.me.key, do) for do in (question, "pass"))
    for choice in sorted(mind.offered(), key=lambda choice: (choice.group == "leave", -choice.worth, choice.minor)):
        yield choice.act(on=choice.target or next((each.key for each in choice.targets if not each.reason), None))


_BY_QUESTION = {
    "turn": turn.take_turn,
    "answer": answers.answer,
    "react": answers.react,
    "breakfall": answers.breakfall,
}
_POLICIES = {"random": baselines.at_random, "greedy": baselines.greedily}
