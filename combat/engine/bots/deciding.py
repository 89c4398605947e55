"""From a question to an action."""

from collections.abc import Iterable, Iterator

from ..actions import Action, Refused
from ..frozen import but
from ..known import as_known, player_of
from ..prompts import Question, asked, prompt_id
from ..state import State
from . import answers, baselines, turn
from .mind import Mind
from .profiles import DEFAULT_BOT, Bot


def decide(state: State, key: str, bot: Bot = DEFAULT_BOT, seed: str = "") -> Action:
    """A legal answer to what the fighter is asked. `seed` is the bot's own, and must not be the fight's."""
    question = asked(state).get(key)
    if question is None:
        raise Refused("That fighter is not being asked anything.")
    mind = Mind(as_known(state, player_of(key)), key, bot, seed)
    for wishes in (_POLICIES.get(bot.strength, _with_sense), _last_resort):
        for action in wishes(mind, question):
            if mind.legal(action):
                return but(action, prompt=prompt_id(state, key))
    raise Refused("That fighter has no legal choice.")


def _with_sense(mind: Mind, question: Question) -> Iterable[Action]:
    if question == "initiative":
        return _initiative(mind)
    policy = _BY_QUESTION.get(question)
    return policy(mind) if policy else ()


def _initiative(mind: Mind) -> Iterator[Action]:
    for foe in turn.foes_in_mind(mind)[:1] if mind.kit.intercepts else ():
        yield from turn.call(mind, foe)
    yield Action(mind.me.key, "initiative")


def _last_resort(mind: Mind, question: Question) -> Iterator[Action]:
    """For rolls that hold no decision, chances not worth taking, and questions that the bot has never heard of."""
    yield from (Action(mind.me.key, do) for do in (question, "pass"))
    for choice in sorted(mind.offered(), key=lambda choice: (choice.group == "leave", choice.minor)):
        yield choice.act(on=choice.target or next((each.key for each in choice.targets if not each.reason), None))


_BY_QUESTION = {
    "turn": turn.take_turn,
    "answer": answers.answer,
    "react": answers.react,
    "breakfall": answers.breakfall,
}
_POLICIES = {"random": baselines.at_random, "greedy": baselines.greedily}
