"""Comparing an attack with its answer, and finding what comes next."""

from campaigns.rulebook import FighterEffect, Sum
from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move

from . import kinds
from .blow import Blow
from .bout import Bout
from .conditions import defer_fall, land, let_go
from .frozen import replace
from .hits import cost_super, deal, defer_knock_back, harm_of, hit_object, land_hit, soaked, weigh, weighed
from .state import Answer, Attack, Exchange, State


def lead(exchange: Exchange) -> int:
    """How far the attack's total is above the answer's."""
    assert exchange.attack.roll
    answer = exchange.answer
    return exchange.attack.roll.total - (answer.roll.total if answer and answer.roll else 0)


def resolve(bout: Bout) -> None:
    """Apply the result of the pending hit, now that both totals are final."""
    attack, answer = bout.exchange.attack, bout.exchange.answer
    points = lead(bout.exchange)
    if answer is None:
        hit_object(bout, attack)
        continue_exchange(bout, next_hit(bout.state, attack, max(0, points)))
    elif answer.roll is None or points > 0:
        land_hit(bout, attack, max(0, points), punishes=answer.kind == "partial")
        continue_exchange(bout, next_hit(bout.state, attack, max(0, points)))
    elif answer.kind == "defend":
        _defended(bout, attack, answer, -points)
    else:
        _countered(bout, attack, answer, -points)


def next_hit(state: State, attack: Attack, points: int | None) -> Attack | None:
    """The attack's next hit, given the Success Points of this one (None for a miss)."""
    hits = state.move_of(attack).hits
    if attack.reflected or (attack.must_land and points is None):
        return None
    if attack.strike == 0 and attack.target == attack.aim:
        attack = replace(attack, strikes=_strikes(hits[attack.hit], points or 0), must_land=False)
    if attack.splash:
        return replace(attack, target=attack.splash[0], splash=attack.splash[1:])
    attack = replace(attack, target=attack.aim, roll=None, number=attack.number + 1)
    if attack.strike + 1 < attack.strikes:
        return replace(attack, strike=attack.strike + 1)
    return replace(attack, hit=attack.hit + 1, strike=0) if attack.hit + 1 < len(hits) else None


def _strikes(hit: Move, points: int) -> int:
    every = hit.effect(Fx.EXTRA_STRIKE_EVERY)
    strikes = max(1, hit.effect(Fx.STRIKES)) + (points // every if every else 0)
    return min(strikes, hit.effect(Fx.MOST_STRIKES) or strikes)


def continue_exchange(bout: Bout, attack: Attack | None) -> None:
    """Move the exchange on to this hit, or with None to the falls that waited for the move to end."""
    bout.update_exchange(answer=None, asking=None, passed=(), before=None)
    if attack is None:
        bout.update_exchange(stage="falls")
        return
    bout.update_exchange(attack=attack, stage="answer" if attack.roll else "next-hit")
    if attack.roll and not attack.reflected and bout.state.present(attack.target):
        bout.emit(kinds.CAUGHT.of({"who": attack.by, "on": attack.target, "move": bout.state.hit_of(attack).name}))


def _defended(bout: Bout, attack: Attack, answer: Answer, points: int) -> None:
    state, me = bout.state, attack.target
    assert answer.use
    assert answer.roll
    assert attack.roll
    defense, hit = state.kit(me).defense(answer.use), state.hit_of(attack)
    told: kinds.BlockDetails = {
        "move": hit.name,
        "defense": defense.name,
        "total": answer.roll.total,
        "against": attack.roll.total,
    }
    if defense.effect(Fx.BLOCK):
        deal(bout, weigh(state, attack, points, "blocked"), **told)
    else:
        deal(bout, weigh(state, attack, points, "defended"), how=_manner(defense), **told)

    gain = state.effect(me, FighterEffect.SUPER_ON_SUPER_DEFENSE) if cost_super(state, attack) else 0
    bout.gain_super(me, gain or state.effect(me, FighterEffect.SUPER_ON_DEFENSE), "defending")
    if (holder := bout.state.holder_of(me)) and holder.key == attack.by:
        let_go(bout, holder.key)
    if answer.to:
        defer_fall(bout, me, attack.by, to=answer.to, defense=answer.use)
    _strike_back(bout, attack, defense, answer.roll.total, points)

    replies = []
    if defense.effect(Fx.REFLECTS) and hit.type == "ki" and hit.ranged:
        back = replace(attack, by=me, aim=attack.by, target=attack.by, roll=answer.roll, splash=(), reflected=True)
        replies.append(back)
    queue = [reply for reply in (*replies, answer.attack, next_hit(state, attack, None)) if reply]
    bout.update_exchange(waiting=(*queue[1:], *bout.exchange.waiting))
    continue_exchange(bout, queue[0] if queue else None)


def _manner(defense: Move) -> str:
    manners = (Fx.REFLECTS, Fx.INTERCEPTS, Fx.CANCELS_BLAST, Fx.AGAINST_GRAPPLES)
    return next((effect for effect in manners if defense.effect(effect)), Fx.DODGE).value


def _strike_back(bout: Bout, attack: Attack, defense: Move, total: int, points: int) -> None:
    """What a defence does to the attacker. Like any knock-down, it waits until their move is over."""
    me, foe = attack.target, attack.by
    if defense.effect(Fx.INTERCEPTS):
        whole = defense.damage or Sum(0)
        damage = soaked(bout.state, foe, defense, whole, points)
        blow = weighed(bout.state, Blow("intercepted", foe, me, None, points, whole.total - damage.total, damage))
        deal(bout, blow, move=defense.name)
        if blow.damage.total and defense.effect(Fx.KNOCK_DOWN):
            defer_fall(bout, foe, me, down=True)
    if defense.effect(Fx.PUSHES_BACK):
        defer_knock_back(bout, foe, me, total, points, bout.state.entrant(me).rank("strength"))


def _countered(bout: Bout, attack: Attack, answer: Answer, points: int) -> None:
    assert answer.attack
    counter, state = replace(answer.attack, roll=answer.roll), bout.state
    bout.update_exchange(waiting=tuple(other for other in bout.exchange.waiting if other.by != attack.by))
    land(bout, attack.by)
    if answer.kind == "counter" and not points:
        bout.emit(kinds.TRADE.of({"who": counter.by, "on": attack.by}))
        land_hit(bout, attack, 0, traded=True)
        land_hit(bout, counter, 0, traded=True)
        continue_exchange(bout, None)
        return
    land_hit(bout, counter, points)
    if answer.kind == "partial":
        hit = state.hit_of(attack)
        damage = Sum(harm_of(state, attack).total // bout.rules["partial-counter-share"])
        blow = weighed(bout.state, Blow("grazed", counter.by, attack.by, attack, points, 0, damage))
        deal(bout, blow, move=hit.name)
        if blow.damage.total and hit.effect(Fx.KNOCK_DOWN):
            defer_fall(bout, counter.by, attack.by, down=True)
    continue_exchange(bout, next_hit(state, counter, points))
