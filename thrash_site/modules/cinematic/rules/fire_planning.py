"""What a bot should buy with its Fire. The worth of an attack is the share of its target that it should finish off."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from campaigns.rulebook import MoveEffect
from combat.engine import Choice, Fighter, Rules, State
from combat.engine.dice import D10

from . import blows, fire
from .degrees import HITS, Degree, degree
from .opposition import is_extra
from .records import RECORDS, Buy, GritFighter

MOST_DICE = 2  # a third adds less than aim does
REELING = 0.3  # an extra's lost turn, against taking them out
HEALTH_TO_GRIT = 3  # an ordinary hit takes about this much more Health than Grit

Basket = Mapping[Buy, int]


class Shot(NamedTuple):
    """An attack before any Fire, against one foe."""

    edge: int  # its AV less their defence's
    damage: int
    base: int
    grit: int
    health: int
    extras: int  # 0 unless they are one; then how many a chain could reach


def shot(state: State, me: Fighter, choice: Choice, foe: Fighter) -> Shot:
    assert choice.av
    assert choice.maneuver
    theirs = RECORDS.own(foe)
    return Shot(
        edge=choice.av.total - _defense(state, foe),
        damage=choice.damage.total if choice.damage else 0,
        base=blows.base_damage(state, me.key, choice.maneuver.weapon),
        grit=theirs.grit,
        health=max(1, foe.health),
        extras=1 + len(blows.in_the_chain(state, me, foe)) if is_extra(theirs.tier) else 0,
    )


def _defense(state: State, foe: Fighter) -> int:
    kit, worn = state.kit(foe.key), foe.defenses * state.rules["defense-penalty"]
    free = (move for key in kit.defenses if not (move := kit.moves[key]).ap.total and move is not kit.escape)
    avs = (move.av.total - (0 if move.effect(MoveEffect.RESETS_DEFENSE) else worn) for move in free if move.av)
    return max(avs, default=0) - foe.prone * state.rules["prone-penalty"]


def best(rules: Rules, own: GritFighter, attack: Shot, available: int) -> tuple[float, Basket]:
    return max(
        ((_worth(rules, attack, it), it) for it in _baskets(rules, own, attack, available)), key=lambda it: it[0]
    )


def _baskets(rules: Rules, own: GritFighter, attack: Shot, available: int) -> Iterator[Basket]:
    trick: Buy = "chain" if attack.extras else "multiplier"
    tricks = range(1 + bool(attack.extras or attack.grit))
    for tricky, dice, aim in product(
        tricks, range(MOST_DICE + 1), range(fire.affordable(rules, own, "aim", available) + 1)
    ):
        basket: dict[Buy, int] = {trick: tricky, "die": dice, "aim": aim}
        left = available - sum(fire.price(rules, own, buy, amount) for buy, amount in basket.items())
        if left >= 0:
            yield basket | {"force": 0 if attack.extras else fire.affordable(rules, own, "force", left)}


def _worth(rules: Rules, attack: Shot, basket: Basket) -> float:
    edge = attack.edge + basket["aim"] * rules["fire-aim"]
    chances = _chances(rules["degree-special"], rules["degree-exceptional"], edge, 1 + basket["die"])
    return sum(chance * _gain(rules, attack, basket, result) for result, chance in chances)


def _gain(rules: Rules, attack: Shot, basket: Basket, result: Degree) -> float:
    if attack.extras:
        if result not in HITS:
            return 0
        return min(attack.extras, rules[f"chain-{result}"]) if basket["chain"] else REELING if result == "basic" else 1
    times = blows.times_the_base(rules, result, multiplied=bool(basket["multiplier"])) if attack.grit else None
    if times is not None:
        worn = min(attack.grit, times * (attack.base + basket["force"] * rules["fire-force-grit"]))
        return worn / (attack.grit + attack.health / HEALTH_TO_GRIT)
    return min(1, (attack.damage + basket["force"] * rules["fire-force-damage"]) / attack.health) * (result in HITS)


@lru_cache(maxsize=1024)
def _chances(special: int, exceptional: int, edge: int, dice: int) -> tuple[tuple[Degree, float], ...]:
    """The chance of each degree, for the highest of these dice against one die."""
    rules, ways = Rules({"degree-special": special, "degree-exceptional": exceptional}), Counter[Degree]()
    for mine, theirs in product(range(1, D10 + 1), repeat=2):
        if edge + mine >= theirs:
            ways[degree(rules, edge + mine - theirs)] += mine**dice - (mine - 1) ** dice
    return tuple((result, count / D10 ** (dice + 1)) for result, count in ways.items())
