"""Two simple strategies, random and greedy, to measure the bots against."""

from collections.abc import Iterator

from combat.engine.actions import Action
from combat.engine.frozen import replace
from combat.engine.prompts import Question

from . import answers, footwork, turn
from .decision import Decision
from .incoming_hit import IncomingHit
from .planning import Opening
from .plays import Parry


def at_random(decision: Decision, question: Question) -> Iterator[Action]:
    """Any legal choice but leaving the fight, which would lose it most fights."""
    legal = [choice for choice in decision.offered() if choice.group != "leave"]
    choice = legal[decision.pick("choice", len(legal))]
    valid = [target.key for target in choice.targets if not target.reason]
    yield choice.act(on=valid[decision.pick("target", len(valid))]) if valid else choice.action


def greedily(decision: Decision, question: Question) -> Iterator[Action]:
    """The most expected damage. It also stands up, breaks holds, readies a weapon and closes in."""
    if question == "turn":
        yield from _greedy_turn(decision)
    elif question == "answer":
        yield from _greedy_answer(IncomingHit(decision))
    elif question == "breakfall":
        yield from answers.breakfall(decision)


def _greedy_turn(decision: Decision) -> Iterator[Action]:
    me, foes = decision.me, turn.nearest_foes(decision)
    if foes:
        yield from turn.urgent_actions(decision, foes[0])
        attacks = []
        for foe in foes:
            plan, opening = decision.planner(foe), Opening.of(decision.state, foe)
            resources = plan.resources(decision.state, me)
            for play in plan.plays:
                if plan.affords(resources, play):
                    attacks.append((play.forecast(opening.gap, opening.wall).mean, play, foe))
        attacks.sort(key=lambda attack: -attack[0])
        yield from (replace(play.action, by=me.key, on=foe.key) for _, play, foe in attacks)
        for choice in decision.offered("use") if attacks and me.at else ():
            hex = footwork.best_hex(decision, foes[0], choice.hexes, 0)
            if hex and footwork.steps_gained(decision, foes[0], hex) > 0:
                yield choice.act(to=hex)
    yield Action(me.key, "end-turn")


def _greedy_answer(incoming_hit: IncomingHit) -> Iterator[Action]:
    def expected(parry: Parry) -> tuple[float, bool, tuple[int, int, int]]:
        hit, spare, ahead = (
            incoming_hit.hit,
            incoming_hit.rolled if parry.rolls else incoming_hit.fixed,
            incoming_hit.total - (parry.av or 0),
        )
        lands, hard = spare(ahead - 1), spare(ahead - hit.hard_at)
        damage = (1 - lands) * parry.chip + lands * hit.soft + hard * (hit.hard - hit.soft)
        return round(damage, 6), parry.av is None, parry.cost

    return (incoming_hit.aimed(parry.action) for parry in sorted(incoming_hit.parries(), key=expected))
