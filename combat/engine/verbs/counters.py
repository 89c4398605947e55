"""Answering an attack with an attack."""

from collections.abc import Iterator

from campaigns.rulebook import MoveEffect, Sum
from combat.engine import costs, floor, kinds
from combat.engine.actions import PARTIAL, Action
from combat.engine.bout import Bout
from combat.engine.choice import Choice, Extra, Verb
from combat.engine.conditions import let_go
from combat.engine.frozen import replace
from combat.engine.state import Answer, Fighter, State

from . import attacks
from .defenses import answer_with


def _extras(state: State, me: Fighter, use: str | None) -> Iterator[Extra]:
    summary = f"+{state.rules['partial-counter-bonus']} AV; take some damage if it works, and more if it fails"
    yield Extra(PARTIAL, "Partial counter", summary)
    yield from attacks.attack_extras(state, me, use, countering=True)


def _offer(state: State, me: Fighter, action: Action) -> Choice:
    assert state.exchange
    rules, attack = state.rules, state.exchange.attack
    coming = state.hit_of(attack)
    choice, hit, more_super = attacks.attack_choice(state, me, action, "counter")
    assert choice.maneuver
    choice.unless("you are in the air" if me.jump else None)

    made_for_it = hit.effect(MoveEffect(f"counters-{coming.posture}")) or hit.effect(
        MoveEffect(f"counters-{coming.type}")
    )
    av = hit.av or Sum(0)
    if made_for_it:
        choice.notes += ("made for this",)
    else:
        av = av.plus("makeshift counter", -rules["counter-penalty"])
    choice.av = av.plus("partial counter", rules["partial-counter-bonus"]) if PARTIAL in action.add else av
    more_ap = 0 if made_for_it else rules["counter-ap"]
    costs.charge(choice, state, me, costs.price(state, me, choice.maneuver, more_ap=more_ap, more_super=more_super))
    ways = floor.approaches(state, me, hit, attack.by)
    choice.hexes = ways or {}
    if ways is not None and not ways:
        choice.unless(floor.out_of_reach(state, me, hit, attack.by, state.fighters[attack.by].name))
    return attacks.attack_die(choice, state, me)


def _perform(bout: Bout, action: Action, choice: Choice) -> None:
    partial = PARTIAL in action.add
    let_go(bout, action.by)
    counter = replace(attacks.declare(bout, action, choice, bout.exchange.attack.by), must_land=True)
    attacks.move_into_reach(bout, action, choice)
    roll = attacks.roll_attack(bout, kinds.COUNTER, counter, choice, action.dig, partial=partial)
    answer_with(bout, Answer("partial" if partial else "counter", action.use, roll, counter))


COUNTER = Verb(_offer, _perform, attacks.attack_keys, _extras)
