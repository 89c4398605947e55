"""Two yardsticks to measure the bots against."""

from collections.abc import Iterator

from campaigns.rulebook import MoveEffect as Fx

from ..actions import Action
from ..choice import Choice
from ..frozen import but
from ..prompts import Question
from . import answers, footwork, turn
from .mind import Mind
from .planning import Opening
from .plays import FACES


def at_random(mind: Mind, question: Question) -> Iterator[Action]:
    """Giving up is left out, or it would lose most fights that way."""
    legal = [choice for choice in mind.offered() if choice.group != "leave"]
    choice = legal[mind.pick("choice", len(legal))]
    valid = [target.key for target in choice.targets if not target.reason]
    yield choice.act(on=valid[mind.pick("target", len(valid))]) if valid else choice.action


def greedily(mind: Mind, question: Question) -> Iterator[Action]:
    """It also does what any player would: stands up, breaks holds, readies a weapon and closes in."""
    if question == "turn":
        yield from _greedy_turn(mind)
    elif question == "answer":
        peril = answers.Peril(mind)
        legal = mind.offered(*answers.DEFENDING)
        yield min(legal, key=lambda choice: (_damage(peril, choice), choice.cost.ap, choice.cost.ki)).action
    elif question == "breakfall":
        yield from answers.breakfall(mind)


def _greedy_turn(mind: Mind) -> Iterator[Action]:
    me, foes = mind.me, turn.foes_in_mind(mind)
    if foes:
        yield from turn.chores(mind, foes[0])
        attacks = []
        for foe in foes:
            plan, opening = mind.planner(foe), Opening.of(mind.state, foe)
            purse = plan.purse(mind.state, me)
            for play in plan.plays:
                if plan.affords(purse, play):
                    attacks.append((play.forecast(opening.gap, opening.wall).mean, play, foe))
        attacks.sort(key=lambda attack: -attack[0])
        yield from (but(play.action, by=me.key, on=foe.key) for _, play, foe in attacks)
        for choice in mind.offered("use") if attacks and me.at else ():
            hex = footwork.best_hex(mind, foes[0], choice.hexes, 0)
            if hex and footwork.steps_gained(mind, foes[0], hex) > 0:
                yield choice.act(to=hex)
    yield Action(me.key, "end-turn")


def _damage(peril: answers.Peril, choice: Choice) -> float:
    futile = choice.minor and choice.maneuver and choice.maneuver.effect(Fx.INTERCEPTS)
    if choice.av is None or futile:
        return sum(map(peril.hit.damage, peril.totals)) / len(peril.totals) + 0.01
    chip = next((guard.chip for guard in peril.hit.guards if guard.key == choice.action.use), 0)
    totals = [choice.av.total + face for face in FACES] if choice.total is None else [choice.total]
    harm = [peril.hit.damage(theirs - mine) if theirs > mine else chip for theirs in peril.totals for mine in totals]
    return sum(harm) / len(harm)
