"""Playing an exchange out on a scratch state, once for each result that the dice can give."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from campaigns.rulebook import MoveEffect as Fx
from combat.engine import flow, outcomes
from combat.engine.actions import Action
from combat.engine.bout import Bout
from combat.engine.choice import Choice, Verb
from combat.engine.dice import D10, Die, Roll
from combat.engine.frozen import replace
from combat.engine.offers import judge, offers
from combat.engine.prompts import asked
from combat.engine.state import State
from combat.engine.verbs import verb_table

from .distributions import Spread, leads, spread

ENDLESS = 1_000_000  # Health, so that a knock-out cuts no move short and no result depends on a hidden total
_PLAIN_ANSWERS = ("guard", "defend", "take")
_PLAIN = (Fx.BLOCK, Fx.DODGE, Fx.AGAINST_GRAPPLES)

Chances = dict[int, Fraction]  # of each amount of damage
LossChances = dict[tuple[int, int, str], Fraction]  # of each amount off Health and off a buffer, with the buffer's name


@dataclass(frozen=True)
class TrialResult:
    """What comes of one hit and its answer, for the fighter who is asking."""

    lands: bool  # the attack wins outright
    dealt: int
    taken: int
    then: State | None  # if they have another hit to make
    buffer: str = ""
    worn: int = 0
    worn_own: int = 0


class Trial(Bout):
    """One action, performed but not yet resolved."""

    def __init__(self, state: State, action: Action, judged: tuple[Verb, Choice] | None = None) -> None:
        super().__init__(state)
        verb, self.choice = judged or judge(state, action)
        self.dice = {name: Die(face, typed=True) for name, face in action.dice.items()}
        verb.perform(self, action, self.choice)

    def totals(self, roll: Roll | None) -> Spread:
        """The totals that the roll may have. A die that this trial rolled counts as unknown."""
        if roll is None:
            return {0: 1}
        rolled = (die for die in self.dice.values() if not die.typed)
        return spread(roll, unknown=any(die is own for die in rolled for own in roll.dice))


def with_endless_health(state: State) -> State:
    """Everyone and everything with endless Health, and with a full Super bar, which no hit then changes."""
    fighters = {
        k: replace(f, health=ENDLESS, super=state.sheet(k).super_limit.total) for k, f in state.fighters.items()
    }
    return replace(
        state, fighters=fighters, objects=tuple(replace(prop, health=ENDLESS, damage=0) for prop in state.objects)
    )


def plain_defense(state: State) -> Trial | None:
    """The target's answer, as the odds take it: the free defence with the highest total. An object has none."""
    assert state.exchange
    target = state.fighters.get(state.exchange.attack.target)
    if target is None:
        return None
    verbs = {do: verb_table(state).answers["answer"][do] for do in _PLAIN_ANSWERS}
    best = max(filter(_is_plain, offers(state, target, verbs)), key=_strength)
    return Trial(state, best.action, (verbs[best.action.do], best))


def _is_plain(choice: Choice) -> bool:
    move = choice.maneuver
    stops = move is None or (any(map(move.effect, _PLAIN)) and not move.effect(Fx.INTERCEPTS))
    return choice.legal and stops and not choice.check and not str(choice.cost)


def _strength(choice: Choice) -> tuple[float, bool]:
    """Of two equals, the one that lets no chip damage through."""
    if choice.av is None or choice.maneuver is None:
        return float("-inf"), False
    total = choice.av.total + (D10 + 1) / 2 if choice.total is None else choice.total
    return total, not choice.maneuver.effect(Fx.BLOCK)


def results(state: State, me: str, attack: Spread, answer: Spread) -> list[tuple[TrialResult, Fraction]]:
    """Every result of the pending hit, and its chance.

    A result holds for an unbroken run of leads, so the engine is asked only enough to find where each run ends.
    """
    ways = leads(attack, answer)
    order = sorted(ways)
    found: dict[int, TrialResult] = {}
    beaten = state.rules["hardening-beaten-at"]
    likely_cuts = [bisect_left(order, lead) for lead in (1, 0, beaten, 1 - beaten)]  # only to ask less often

    def fill(low: int, high: int) -> None:
        for place in (low, high):
            if place not in found:
                found[place] = _resolved(state, me, order[place])
        if found[low] == found[high]:
            found.update(dict.fromkeys(range(low, high), found[low]))
        elif high - low > 1:
            cut = next((cut for cut in likely_cuts if low < cut <= high), (low + high + 1) // 2)
            fill(low, cut - 1)
            fill(cut, high)

    fill(0, len(order) - 1)
    runs: list[tuple[TrialResult, int]] = []
    for place, lead in enumerate(order):
        earlier = runs.pop()[1] if runs and (found[place] is runs[-1][0] or found[place] == runs[-1][0]) else 0
        runs.append((found[place], earlier + ways[lead]))
    every = sum(ways.values())
    return [(result, Fraction(count, every)) for result, count in runs]


def _resolved(state: State, me: str, lead: int) -> TrialResult:
    bout = Bout(state)
    exchange = bout.exchange
    attack, answer = exchange.attack, exchange.answer
    assert attack.roll
    roll = replace(attack.roll, dug=attack.roll.dug + lead - outcomes.lead(exchange))
    bout.update_exchange(attack=replace(attack, roll=roll, splash=()))
    outcomes.resolve(bout)
    other = attack.target if attack.by == me else attack.by
    lands = answer is None or answer.roll is None or lead > 0
    buffered = [event.common for event in bout.events if "buffer" in event.common]
    worn = (sum(data["absorbed"] for data in buffered if data["who"] == key) for key in (other, me))
    buffer = buffered[0]["buffer"] if buffered else ""
    return TrialResult(lands, _lost(bout.state, other), _lost(bout.state, me), _next_hit(bout, me), buffer, *worn)


def _lost(state: State, key: str) -> int:
    party = state.fighters.get(key) or state.prop(key)
    assert party
    return ENDLESS - party.health


def _next_hit(bout: Bout, me: str) -> State | None:
    def has_one() -> bool:
        exchange = bout.state.exchange
        return bool(exchange and exchange.stage == "next-hit" and exchange.attack.by == me)

    if not has_one():
        return None
    bout.update_exchange(falls=(), waiting=())
    flow.advance_until_asked(bout)  # a hit that cannot reach is lost
    return with_endless_health(bout.state) if has_one() and asked(bout.state).get(me) == "next-hit" else None


def attack_results(thrown: Trial, me: str) -> tuple[list[tuple[TrialResult, Fraction]], Trial | None]:
    """The results of a hit that has just been rolled, and the answer that it was taken to meet."""
    totals = thrown.totals(thrown.exchange.attack.roll)
    answered = plain_defense(thrown.state)
    if answered is None:
        return results(thrown.state, me, totals, {0: 1}), None
    assert answered.exchange.answer
    return results(answered.state, me, totals, answered.totals(answered.exchange.answer.roll)), answered


def all_dealt(first: list[tuple[TrialResult, Fraction]], me: str) -> LossChances:
    """The damage of this hit and of every one that follows it. Paths that lead to the same state are merged."""
    done: LossChances = defaultdict(Fraction)
    steps = [({(0, 0, ""): Fraction(1)}, first)]
    while steps:
        pending: list[tuple[State, LossChances]] = []
        for result, chances in _carried(steps):
            into = done if result.then is None else _tally_for(result.then, pending)
            for amount, chance in chances:
                into[amount] += chance
        steps = [(so_far, attack_results(Trial(state, Action(me, "next-hit")), me)[0]) for state, so_far in pending]
    return done


def _carried(
    steps: list[tuple[LossChances, list[tuple[TrialResult, Fraction]]]],
) -> Iterator[tuple[TrialResult, list[tuple[tuple[int, int, str], Fraction]]]]:
    for so_far, found in steps:
        for result, chance in found:
            losses = (
                (dealt + result.dealt, worn + result.worn, buffer or result.buffer) for dealt, worn, buffer in so_far
            )
            yield result, [(loss, before * chance) for loss, before in zip(losses, so_far.values(), strict=True)]


def _tally_for(state: State, pending: list[tuple[State, LossChances]]) -> LossChances:
    for other, tally in pending:
        if other == state:
            return tally
    pending.append((state, defaultdict(Fraction)))
    return pending[-1][1]
