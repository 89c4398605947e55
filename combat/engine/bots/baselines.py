"""Two yardsticks to measure the bots against."""

from collections.abc import Iterator

from combat.engine.actions import Action
from combat.engine.frozen import replace
from combat.engine.prompts import Question

from . import answers, footwork, turn
from .decision import Decision
from .incoming_hit import IncomingHit
from .planning import Opening
from .plays import Parry


def at_random(mind: Decision, question: Question) -> Iterator[Action]:
    """Giving up is left out, or it would lose most fights that way."""
    legal = [choice for choice in mind.offered() if choice.group != "leave"]
    choice = legal[mind.pick("choice", len(legal))]
    valid = [target.key for target in choice.targets if not target.reason]
    yield choice.act(on=valid[mind.pick("target", len(valid))]) if valid else choice.action


def greedily(mind: Decision, question: Question) -> Iterator[Action]:
    """It also does what any player would: stands up, breaks holds, readies a weapon and closes in."""
    if question == "turn":
        yield from _greedy_turn(mind)
    elif question == "answer":
        yield from _greedy_answer(IncomingHit(mind))
    elif question == "breakfall":
        yield from answers.breakfall(mind)


def _greedy_turn(mind: Decision) -> Iterator[Action]:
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
        yield from (replace(play.action, by=me.key, on=foe.key) for _, play, foe in attacks)
        for choice in mind.offered("use") if attacks and me.at else ():
            hex = footwork.best_hex(mind, foes[0], choice.hexes, 0)
            if hex and footwork.steps_gained(mind, foes[0], hex) > 0:
                yield choice.act(to=hex)
    yield Action(me.key, "end-turn")


def _greedy_answer(peril: IncomingHit) -> Iterator[Action]:
    def expected(parry: Parry) -> tuple[float, bool, tuple[int, int, int]]:
        hit, spare, ahead = peril.hit, peril.rolled if parry.rolls else peril.fixed, peril.total - (parry.av or 0)
        lands, hard = spare(ahead - 1), spare(ahead - hit.hard_at)
        damage = (1 - lands) * parry.chip + lands * hit.soft + hard * (hit.hard - hit.soft)
        return round(damage, 6), parry.av is None, parry.cost

    return (peril.aimed(parry.action) for parry in sorted(peril.parries(), key=expected))
