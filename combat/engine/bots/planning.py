"""What AP, Ki and Super are best spent on. Everything is valued in points of Health.

A turn is planned by trying every order of attacks that can be paid for, against a defence that sinks with each one.
AP that are kept are worth what they would add to the next turn.
"""

from collections.abc import Callable, Iterable
from math import gcd, prod
from operator import ge
from typing import NamedTuple

from campaigns.rulebook import MoveEffect as Fx
from combat.engine import costs
from combat.engine.state import Attack, Fighter, State

from .matchup import FOE, ME, Matchup, Stance, matchup
from .plays import Play, RoundDefense, leads_by
from .profiles import Bot

KNOCK_OUT = 25.0  # on top of the Health that it takes
PATIENCE = 0.78  # what a point of damage next round is worth now
KI_PRICE = 0.08
SUPER_PRICE = 0.12
HOLD_AP = 1.5  # what a foe spends to get out of a hold
INTERCEPT_CHANCE = 0.6  # the chance that a foe's intercept is set for a standing strike, and paid for
READY = 0.25  # for each AP kept, up to the price of a counter
COUNTER_AP = 3
WIDEST_GAP = 20  # a defence this far down is no defence
FINISH_AP = 6  # the longest turn in which every amount of damage is followed up
MOST_PLANNED_AP = 8  # AP; a longer turn is planned as it goes
_VALUE_ROUNDS = 12


class Resources(NamedTuple):
    ap: int
    ki: int
    super: int


class Opening(NamedTuple):
    """How open the foe is to attack."""

    gap: int = 0  # how far their defences are down
    wall: RoundDefense = None
    upright: bool = True  # they can be knocked down
    health: int | None = None  # None when it makes no difference

    @classmethod
    def of(cls, state: State, foe: Fighter, *, reads: bool = False) -> "Opening":
        numbers = state.setup.rules.numbers
        gap = foe.defenses * numbers["defense-penalty"] + foe.prone * numbers["prone-penalty"]
        if foe.modifiers:
            gap = WIDEST_GAP if foe.barred("defend") else gap - sum(modifier.defense for modifier in foe.modifiers)
        wall = (foe.guard.use, foe.guard.roll.total) if foe.guard else None
        upright = not (foe.prone or foe.steady)
        return cls(WIDEST_GAP if foe.frozen else min(gap, WIDEST_GAP), wall, upright, foe.health if reads else None)


FRESH = Opening()
# An outlook is the chance of having another turn. A plan for next round has its own, which looks no further ahead.
SAFE, LAST_TURN, NEXT_ROUND = 1.0, 0.0, -1.0
Ranking = list[tuple[float, Play | None]]  # best first; None is to keep what is left


def planner(state: State, me: Fighter, foe: Fighter, bot: Bot, stance: Stance | None = None) -> "Planner":
    study = matchup(state, me.key, foe.key)
    key = stance or Stance.of(state, me), foe.hands, bot.strength, bot.temperament
    found: Planner | None = study.planners.get(key)
    if found is None:
        grounded = key[0].jump and planner(state, me, foe, bot, key[0]._replace(jump=None))
        theirs = matchup(state, foe.key, me.key).attacks(Stance(hands=foe.hands))
        found = study.planners[key] = Planner(study, key[0], bot, theirs, grounded or None)
    return found


def damage_rate(plays: Iterable[Play]) -> float:
    """The best expected damage for each AP, without Super."""
    return max((play.forecast().mean / play.ap for play in plays if not play.super), default=0.0)


class Planner:
    """For one bot in one stance against one foe. It keeps every plan that it has made."""

    def __init__(
        self, study: Matchup, stance: Stance, bot: Bot, theirs: tuple[Play, ...], grounded: "Planner | None"
    ) -> None:
        room, rules = study.room, study.rules
        self.study, self.stance, self.temper, self.plans = study, stance, bot.temper, bot.skill.plans
        self.grounded = grounded or self  # who plans on once a jump is over
        self.stores = self.plans and room.entrant(ME).allotment is None
        self.prone_penalty, self.defense_penalty = rules["prone-penalty"], rules["defense-penalty"]
        self.partial_share, self.partial_damage = rules["partial-counter-share"], rules["partial-counter-damage"]
        self.abort_ap = rules["abort-ap"]
        self.patience = min(1.0, PATIENCE * self.temper.patience)

        offered = [play for play in study.attacks(stance) if self.plans or play.plain]
        self.rate, self.their_rate = damage_rate(offered), damage_rate(theirs)
        self.their_span = max((play.span for play in theirs if play.plain), default=0)
        self.flooring = _stand_ap(room, FOE) * self.their_rate
        self.floored = _stand_ap(room, ME) * self.rate
        self.holding = HOLD_AP * self.their_rate
        self.plays = tuple(_undominated(offered, self._as_an_attack) if self.plans else offered)
        everyday = (play for play in self.plays if not play.super)
        self.favourite = max(everyday, key=lambda play: self.worth(play, FRESH) / play.ap, default=None)

        self._most_ap = max([MOST_PLANNED_AP, *(play.ap for play in self.plays)])
        self.cap, self.gain = min(self._most_ap, costs.ap_cap(room, ME)), rules.ap_gain
        self._ki_step = gcd(*(play.ki for play in self.plays)) or 1
        self._most_ki = 2 * max((play.ki for play in self.plays), default=0)
        self._super_step = gcd(*(play.super for play in self.plays)) or 1
        self._most_super = 2 * max((play.super for play in self.plays), default=0)
        self._most_damage = max((max(play.forecast().damage) / play.ap for play in self.plays), default=0)
        self._rankings: dict[tuple[Resources, Opening, float], Ranking] = {}
        self._kept: dict[tuple[Resources, float], float] = {}
        self._counters: dict[tuple[str, str], list[Play]] = {}
        self.bursts = [self.best(Resources(ap, self._most_ki, 0), FRESH, LAST_TURN) for ap in range(self.cap + 1)]
        self._stock = self._stock_values()

    def resources(self, state: State, me: Fighter) -> Resources:
        """The resources that the fighter has to plan with."""
        if state.entrant(me.key).allotment:
            return self.rounded(me.ap, 0, state.round >= me.super_ready)
        return self.rounded(me.ap + me.bonus_ap, me.ki, me.super + costs.desperation(state, me))

    def rounded(self, ap: int, ki: int, super: int) -> Resources:
        """Resources without the amounts that buy nothing, so that fewer plans have to be made."""
        ki, super = min(ki, self._most_ki), min(super, self._most_super)
        return Resources(min(ap, self._most_ap), ki - ki % self._ki_step, super - super % self._super_step)

    def counters(self, state: State, attack: Attack) -> list[Play]:
        """The counters worth considering against an attack of the real fight, cheapest first."""
        coming = state.hit_of(attack)
        found = self._counters.get((coming.posture, coming.type))
        if found is None:
            offered = [play for play in self.study.counters(self.stance, state, attack) if self.plans or play.plain]
            found = self._counters[coming.posture, coming.type] = _undominated(offered, self._as_a_counter)
        return found

    def affords(self, resources: Resources, play: Play) -> bool:
        return (
            (play.ap <= resources.ap or resources.ap >= self.cap)
            and play.ki <= resources.ki
            and play.super <= resources.super
        )

    def best(self, resources: Resources, opening: Opening, outlook: float) -> float:
        return self.ranking(resources, opening, outlook)[0][0]

    def ranking(self, resources: Resources, opening: Opening, outlook: float) -> Ranking:
        if opening.health and (opening.health > self._most_damage * resources.ap or resources.ap > FINISH_AP):
            opening = Opening(opening.gap, opening.wall, opening.upright)
        found = self._rankings.get((resources, opening, outlook))
        if found is None:
            found = [(self.value(p, resources, opening, outlook), p) for p in self.plays if self.affords(resources, p)]
            found.append((self.grounded.kept(resources, outlook), None))
            found.sort(key=lambda each: -each[0])
            self._rankings[resources, opening, outlook] = found
        return found

    def value(self, play: Play, resources: Resources, opening: Opening, outlook: float) -> float:
        """The value of the play, and of the best that can follow it."""
        then, (gap, wall, upright, health) = self.grounded, opening
        forecast = play.forecast(gap, wall)
        left = then.rounded(resources.ap - play.ap, resources.ki - play.ki, resources.super - play.super)
        value = self.worth(play, opening) - play.ki * KI_PRICE - play.super * SUPER_PRICE
        if not self.plans:
            return value / play.ap
        gap = min(WIDEST_GAP, gap + round(forecast.strikes) * play.penalty)
        floors = forecast.floors if upright else 0.0
        for damage, chance in forecast.damage.items() if health else ((0, 1.0),):
            if health and damage >= health:
                value += chance * (KNOCK_OUT + health - damage)
                continue
            rest = health and health - damage
            value += chance * (1 - floors) * then.best(left, Opening(gap, wall, upright, rest), outlook)
            if floors:
                down = Opening(gap + self.prone_penalty, wall, False, rest)
                value += chance * floors * then.best(left, down, outlook)
        return value

    def worth(self, play: Play, opening: Opening) -> float:
        forecast = play.forecast(opening.gap, opening.wall)
        worth = forecast.mean + forecast.holds * self.holding + forecast.freezes * self.their_rate
        worth += forecast.floors * (opening.upright * self.flooring - play.dives * self.floored)
        traps = ((hit.av + opening.gap, *hit.trap) for hit in play.hits if hit.trap and self.plans)
        risk = INTERCEPT_CHANCE * sum(leads_by(av - catch) * (damage + self.floored) for av, catch, damage in traps)
        worth -= min(risk, INTERCEPT_CHANCE * worth)  # never so much that doing nothing looks better
        return worth * self.liking(play)

    def liking(self, play: Play) -> float:
        temper, flurry = self.temper, len(play.hits) > 1 or play.hits[0].extra or play.ap < COUNTER_AP
        likes = ((temper.ranged, play.ranged), (temper.grapples, play.grapple), (temper.flurries, flurry))
        return prod(weight for weight, applies in likes if applies)

    def kept(self, resources: Resources, outlook: float) -> float:
        """The value of what is left unspent at the end of a turn."""
        if not (self.stores and outlook):
            return 0.0
        found = self._kept.get((resources, outlook))
        if found is None:
            found = self._kept[resources, outlook] = self._next_turn(resources, outlook)
        return found

    def _next_turn(self, resources: Resources, outlook: float) -> float:
        ap = min(self.cap, resources.ap + self.gain)
        if outlook == NEXT_ROUND:
            return self.patience * (self._stock[ap] if ap >= 0 else ap * self.rate)
        then = (
            self.best(Resources(ap, resources.ki, resources.super), FRESH, NEXT_ROUND)
            - self._stock[min(self.cap, self.gain)]
        )
        return outlook * self.patience * then + READY * self.temper.counters * min(resources.ap, COUNTER_AP)

    def _stock_values(self) -> list[float]:
        """What starting a turn with each amount of AP is worth in the long run, against starting with none."""
        stock = [0.0] * (self.cap + 1)
        for _ in range(_VALUE_ROUNDS if self.stores else 0):
            later = [self.patience * stock[min(self.cap, ap + self.gain)] for ap in range(self.cap + 1)]
            stock = [
                max(self.bursts[n] + later[ap - n] for n in range(ap + 1)) - later[0] for ap in range(self.cap + 1)
            ]
        return stock

    def _as_an_attack(self, play: Play) -> tuple[float, ...]:
        worths = (self.worth(play, opening) for opening in (FRESH, Opening(upright=False), Opening(6, upright=False)))
        return *worths, round(play.forecast().strikes), play.grapple, play.area, play.span * self.stance.on_a_map

    def _as_a_counter(self, play: Play) -> tuple[float, ...]:
        first, follows = play.hits[0], play.forecast(rest=True).mean
        merits = first.av, first.soft, follows, -first.floors_at, first.holds, play.sure
        return *merits, not play.partial, play.span * self.stance.on_a_map


def _undominated(plays: list[Play], merits: Callable[[Play], tuple[float, ...]]) -> list[Play]:
    """Drops each play that another matches in every merit at no more cost. The cheapest comes first."""
    rated = [((-play.ap, -play.ki, -play.super, *merits(play)), play) for play in plays]
    kept: list[tuple[tuple[float, ...], Play]] = []
    for mine, play in sorted(rated, key=lambda each: each[0], reverse=True):
        if not any(all(map(ge, other, mine)) for other, _ in kept):
            kept.append((mine, play))
    return [play for _, play in kept]


def _stand_ap(room: State, key: str) -> int:
    """What a knock-down costs them."""
    kit = room.kit(key)
    breakfalls = (kit.moves[move].ap.total for move in kit.breakfalls if kit.moves[move].effect(Fx.STAYS_UP))
    return min((room.rules["stand-ap"], *breakfalls))
